//! One pixel's sphere trace toward the sun, as the shader recorded it.

use glam::{DVec3, Vec3};
use serde::Serialize;

use super::format_number;
use crate::settings::Size;

#[derive(Clone, Debug, Serialize)]
pub struct SphereTrace {
    pub origin: DVec3,
    pub direction: Vec3,
    /// Whether the ray to the sun's centre was blocked, and this is the best of those to its rim.
    pub is_to_rim: bool,
    pub spheres: Vec<Sphere>,
    /// The index of the sphere that gives the safe angle.
    pub narrowest: usize,
    /// This angle and the next are in degrees. It is 0 if the ray is blocked.
    pub safe_angle: f32,
    pub sun_radius: f32,
    pub visibility: f32,
    #[serde(skip)]
    pub cut: FieldCut,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sphere {
    /// The distance along the ray.
    pub distance: f32,
    pub radius: f32,
}

/// The field on a plane through the ray, which runs along its middle row.
#[derive(Clone, Debug)]
pub struct FieldCut {
    pub start: f32,
    pub length: f32,
    /// Row by row. Below 0 outside the field.
    pub distances: Vec<f32>,
}

impl FieldCut {
    pub const SIZE: Size = Size::new(192, 96);
}

impl SphereTrace {
    /// How the visibility follows from the trace.
    pub fn working(&self) -> String {
        let angle = format_number(self.safe_angle);
        let sun = format_number(self.sun_radius);
        let visibility = format_number(self.visibility);
        match (self.safe_angle > 0.0, self.is_to_rim) {
            (false, _) => tr!("The spheres shrink to nothing against a surface, so the sun is hidden."),
            (true, false) => tr!(
                "The safe angle is %{angle}° and the sun's radius %{sun}°, which gives a visibility of %{visibility}.",
                angle,
                sun,
                visibility
            ),
            (true, true) => tr!(
                "The sun's centre is hidden, so this ray goes to its rim. The safe angle is %{angle}° and the sun's radius %{sun}°, which gives a visibility of %{visibility}.",
                angle,
                sun,
                visibility
            ),
        }
    }
}
