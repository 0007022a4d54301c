//! A ray's record in plain words.

use super::{Finding, Outcome, Purpose, Ray, Slab, Step, figure};

impl Outcome {
    pub fn label(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::BackFace => "back face",
            Self::LeftScreen => "left screen",
            Self::NearPlane => "near plane",
            Self::OutOfSteps => "out of steps",
            Self::Escaped => "escaped",
        }
    }
}

impl Ray {
    /// One sentence on why the march stopped.
    pub fn why_it_stopped(&self) -> String {
        let Some(last) = self.steps.last() else {
            return format!("Stopped before its first step: {}.", self.outcome.label());
        };
        let after = format!("at step {}", self.steps.len());
        match self.outcome {
            Outcome::Hit => format!("Hit {after}: {}.", self.what_it_hit(last)),
            Outcome::BackFace => {
                format!("Stopped {after}: it came at a surface from behind, so it takes none of that surface's light.")
            }
            Outcome::LeftScreen => {
                format!("Left the screen {after}: the GBuffer knows nothing out there, so it brings no light.")
            }
            Outcome::NearPlane => {
                format!(
                    "Passed the near plane {after}: nothing that close to the camera is drawn, so it brings no light."
                )
            }
            Outcome::Escaped => {
                format!("Escaped {after}: it left the scene without meeting a surface, so it brings no light.")
            }
            Outcome::OutOfSteps => format!(
                "Ran out {after}: it went {} without meeting a surface, so it brings no light.",
                figure(last.distance)
            ),
        }
    }

    fn what_it_hit(&self, last: &Step) -> String {
        let light = if self.radiance.max_element() > 0.0 { "brings back its light" } else { "finds it in shadow" };
        if last.finding == Finding::Triangle {
            return format!("it met a triangle {} away, and {light}", figure(last.distance));
        }
        let (Some(slab), Some(pixel)) = (last.slab, self.hit_pixel) else {
            return "it went deeper than the background is taken to be, and brings no light".into();
        };
        let place = if last.scene_depth.is_some() { "the surface at" } else { "the border pixel" };
        match last.depth_past(slab) {
            0.0 => format!("it reached the depth of {place} {pixel}, and {light}"),
            gap => format!("it went {} behind {place} {pixel}, and {light}", figure(gap)),
        }
    }
}

impl Step {
    /// How far behind a slab's front the ray is, with rounding taken as 0.
    pub(super) fn depth_past(&self, slab: Slab) -> f32 {
        Some(self.ray_depth - slab.front).filter(|gap| gap.abs() > 1e-6 * slab.front).unwrap_or(0.0)
    }

    /// The depth test at this step, with its numbers.
    pub fn describe(&self) -> String {
        let level = format!("Level {}. ", self.level);
        let purpose = match self.purpose {
            Purpose::Advance if self.level > 0 => &level,
            Purpose::Advance => "",
            Purpose::Refine => "Refining. ",
            Purpose::Settle => "Refined. ",
        };
        let ray = figure(self.ray_depth);
        let test = match (self.finding, self.slab) {
            (Finding::OffScreen, _) => format!("Ray {ray}, off screen"),
            (Finding::PastNearPlane, _) => format!("Ray {ray}, nearer than the near plane"),
            (Finding::OutsideScene, _) => format!("Ray {ray}, outside the scene"),
            (Finding::Box, _) => format!("Ray {ray}, entering a box of triangles"),
            (Finding::Triangle, _) => format!("Ray {ray}, at the nearest triangle"),
            (Finding::Inside, Some(_)) if self.level > 0 => {
                format!("Ray {ray} reaches this cell's depths: look closer")
            }
            (Finding::Inside, Some(slab)) if self.depth_past(slab) == 0.0 => format!("Ray {ray}, at the scene's depth"),
            (_, None) => format!("Ray {ray}, over the background"),
            (finding, Some(slab)) => {
                let gap = figure(self.depth_past(slab).abs());
                let place = match finding {
                    Finding::Inside => "inside",
                    Finding::Behind => "behind",
                    _ => "in front",
                };
                format!("Ray {ray}, scene {}: {gap} {place}", figure(slab.front))
            }
        };
        format!("{purpose}{test}")
    }
}
