//! A ray's record in plain words.

use super::{Finding, Outcome, Purpose, Ray, Step, figure};

impl Outcome {
    pub fn label(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::BackFace => "back face",
            Self::LeftScreen => "left the screen",
            Self::NearPlane => "near plane",
            Self::OutOfSteps => "out of steps",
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
            Outcome::OutOfSteps => format!(
                "Gave up {after}: it went {} without meeting a surface, so it brings no light.",
                figure(last.distance)
            ),
        }
    }

    fn what_it_hit(&self, last: &Step) -> String {
        let (Some(slab), Some(pixel)) = (last.slab, self.hit_pixel) else {
            return "it went deeper than the background is taken to be, and brings no light".into();
        };
        let place = if last.scene_depth.is_some() { "the surface at" } else { "the border pixel" };
        let light = if self.radiance.max_element() > 0.0 { "brings back its sunlight" } else { "finds it in shadow" };
        format!("it went {} behind {place} {pixel}, and {light}", figure(last.ray_depth - slab.front))
    }
}

impl Step {
    /// The depth test at this step, with its numbers.
    pub fn describe(&self) -> String {
        let purpose = match self.purpose {
            Purpose::Advance => "",
            Purpose::Refine => "Refining. ",
            Purpose::Settle => "Refined. ",
        };
        let ray = figure(self.ray_depth);
        let test = match (self.finding, self.slab) {
            (Finding::OffScreen, _) => format!("Ray {ray}, off screen"),
            (Finding::PastNearPlane, _) => format!("Ray {ray}, nearer than the near plane"),
            (_, None) => format!("Ray {ray}, over the background"),
            (finding, Some(slab)) => {
                let gap = figure((self.ray_depth - slab.front).abs());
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
