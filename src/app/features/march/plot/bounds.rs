//! The part of a section that the plot shows until the user zooms.

use glam::DVec2;

use crate::trace::{Ray, Verdict};

/// What the plot shows, in a section's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Bounds {
    /// The marches of one ray, where it truly lands, and all of the depth buffer under that.
    pub fn whole(rays: &[&Ray]) -> Self {
        let (section, origin) = (&rays[0].section, rays[0].section.line.origin());
        let stops = rays.iter().map(|ray| within_reach(ray, ray.distance, f64::MAX));
        let mut places: Vec<_> = stops.chain([origin]).collect();
        let marched = places.iter().fold(0.0, |most, place| place.x.max(most));
        // A true hit far outside the picture would squeeze all else into a corner.
        let farthest = (1.4 * section.border()).max(marched);
        places.extend(rays[0].true_hit().map(|hit| within_reach(rays[0], hit.distance, farthest)));
        let around = Self::around(places);
        let margin = 0.07 * (around.max.x - around.min.x) + 1.0;
        let span = [around.min.x - 0.6 * margin, around.max.x + 1.6 * margin];
        let surfaces = surfaces_within(rays[0], span).map(|(front, _)| DVec2::new(0.0, front));
        Self::around(surfaces.chain([around.min, around.max])).padded(span, rays[0])
    }

    /// A few steps either side of where the march stopped, or of the surface that it passed.
    pub fn near_the_hit(ray: &Ray) -> Self {
        let missed = ray.true_hit().filter(|_| ray.verdict == Some(Verdict::SteppedOver));
        let (distance, heading) = (missed.map_or(ray.distance, |hit| hit.distance), ray.section.line.heading());
        let centre = within_reach(ray, distance, f64::MAX);
        let mut gaps: Vec<_> = (ray.steps.iter().filter(|step| step.purpose == crate::trace::Purpose::Advance))
            .filter_map(|step| Some((ray.section.line.place(step.distance)?.x - centre.x).abs()))
            .collect();
        gaps.sort_by(f64::total_cmp);
        let half = gaps.get(2).map_or(0.0, |gap| 1.2 * gap).max(8.0).min(centre.x + 1.0);
        let span = [centre.x - half, centre.x + half];
        let rise = (half / heading.x * heading.y.abs()).min((centre.y - ray.section.line.origin().y).abs());
        // Of the depth buffer there, what the ray was compared with and what lies close to the ray.
        let close = 2.0 * (rise + half * centre.y / f64::from(ray.section.focal_length));
        let near =
            surfaces_within(ray, span).flat_map(|(front, back)| [front, back]).filter(|y| (y - centre.y).abs() < close);
        let compared = ray.steps.last().filter(|_| missed.is_none()).and_then(|step| step.slab);
        let heights =
            near.chain(compared.map(|slab| f64::from(slab.front).recip())).chain([centre.y - rise, centre.y + rise]);
        Self::around(heights.map(|y| DVec2::new(centre.x, y))).padded(span, ray)
    }

    fn around(places: impl IntoIterator<Item = DVec2>) -> Self {
        let nothing = Self { min: DVec2::MAX, max: DVec2::MIN };
        places
            .into_iter()
            .fold(nothing, |so_far, place| Self { min: so_far.min.min(place), max: so_far.max.max(place) })
    }

    /// With room for the camera above, and for labels and the strip below.
    fn padded(self, [left, right]: [f64; 2], ray: &Ray) -> Self {
        let height = (self.max.y - self.min.y).max(4.0 * self.max.y / f64::from(ray.section.focal_length));
        Self { min: DVec2::new(left, self.min.y - 0.26 * height), max: DVec2::new(right, self.max.y + 0.24 * height) }
    }
}

/// The place at this distance, or the last before it that is worth showing: 1 / depth grows without end toward the
/// camera.
fn within_reach(ray: &Ray, distance: f32, max_pixels: f64) -> DVec2 {
    const NEAREST: f64 = 6.0;
    let (origin, heading) = (ray.section.line.origin(), ray.section.line.heading());
    let reaches = [max_pixels / heading.x, (NEAREST - 1.0) * origin.y / heading.y.max(0.0)];
    let last = origin + reaches[0].min(reaches[1]) * heading;
    let is_before = |place: &DVec2| place.x <= max_pixels && place.y <= NEAREST * origin.y;
    ray.section
        .line
        .place(distance)
        .filter(is_before)
        .or(Some(last))
        .filter(|place| place.is_finite())
        .unwrap_or(origin)
}

/// The inverse depths of each one's front and back.
fn surfaces_within(ray: &Ray, [left, right]: [f64; 2]) -> impl Iterator<Item = (f64, f64)> {
    ray.section.points.iter().filter_map(move |point| {
        let [enter, exit] = ray.section.extent_of(point);
        let inverse = |depth: f32| f64::from(depth).recip();
        (exit > left && enter < right).then_some((inverse(point.scene_depth?), point.back_depth.map_or(0.0, inverse)))
    })
}
