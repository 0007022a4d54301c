//! The camera, and the ways that a pointer moves it.

use anyhow::Result;
use glam::{DQuat, DVec2, DVec3, dvec2};

use crate::settings::{Settings, Size};

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub struct Camera {
    pub position: DVec3,
    pub target: DVec3,
    /// Vertical, in degrees.
    pub fov: f64,
}

/// The camera's axes in world space.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub right: DVec3,
    pub up: DVec3,
    pub forward: DVec3,
}

impl Lens {
    /// Upright axes around `forward`. Looking straight down, −Z is at the top.
    pub fn along(forward: DVec3) -> Self {
        let forward = forward.normalize_or(DVec3::NEG_Z);
        let right = forward.cross(DVec3::Y).normalize_or(DVec3::X);
        Self { right, up: right.cross(forward), forward }
    }

    /// A vector's parts to the right, upward and ahead.
    pub fn measure(&self, vector: DVec3) -> DVec3 {
        DVec3::new(vector.dot(self.right), vector.dot(self.up), vector.dot(self.forward))
    }
}

impl Camera {
    pub fn of(settings: &Settings) -> Self {
        Self { position: settings.camera_position, target: settings.camera_target, fov: settings.camera_fov }
    }

    pub fn write(&self, settings: &mut Settings) -> Result<()> {
        settings.apply("camera.position", &self.position.to_array().to_vec().into())?;
        settings.apply("camera.target", &self.target.to_array().to_vec().into())?;
        settings.apply("camera.fov", &self.fov.into())
    }

    /// A share of the way to another, slowly at both ends. It turns, and so never looks at its own position.
    pub fn toward(self, end: Self, share: f64) -> Self {
        if share >= 1.0 || self == end {
            return end;
        }
        let eased = share.max(0.0).powi(2) * (3.0 - 2.0 * share);
        let (position, fov) = (self.position.lerp(end.position, eased), self.fov + (end.fov - self.fov) * eased);
        Self { position, target: position + (self.target - self.position).slerp(end.target - end.position, eased), fov }
    }

    pub fn lens(&self) -> Lens {
        Lens::along(self.target - self.position)
    }

    pub fn distance(&self) -> f64 {
        self.position.distance(self.target)
    }

    /// The height that the picture covers at depth 1.
    pub fn spread(&self) -> f64 {
        2.0 * (self.fov.to_radians() / 2.0).tan()
    }

    /// The depth at which a pixel is one unit wide.
    pub fn focal_length(&self, size: Size) -> f64 {
        f64::from(size.height) / self.spread()
    }

    /// A point's offset from the picture's centre, in picture heights with y down.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let seen = self.lens().measure(point - self.position);
        (seen.z > 0.0).then(|| dvec2(seen.x, -seen.y) / (seen.z * self.spread()))
    }

    /// Swings around the target by radians of yaw and pitch, stopping short of the poles.
    pub fn orbited(self, turn: DVec2) -> Self {
        const STEEPEST: f64 = 1.55;
        let lens = self.lens();
        let pitch = (-lens.forward.y).clamp(-1.0, 1.0).asin();
        let rise = (pitch + turn.y).clamp(-STEEPEST, STEEPEST) - pitch;
        let swing = DQuat::from_rotation_y(-turn.x) * DQuat::from_axis_angle(lens.right, -rise);
        Self { position: self.target + swing * (self.position - self.target), ..self }
    }

    /// Slides so that the target follows a drag given in picture heights.
    pub fn panned(self, drag: DVec2) -> Self {
        let lens = self.lens();
        let shift = (lens.up * drag.y - lens.right * drag.x) * self.spread() * self.distance();
        Self { position: self.position + shift, target: self.target + shift, ..self }
    }

    /// Multiplies the distance to the target, within what suits a scene of this size.
    pub fn zoomed(self, factor: f64, scene_size: f64) -> Self {
        let distance = (self.distance() * factor).clamp(1e-4 * scene_size, 100.0 * scene_size);
        Self { position: self.target - self.lens().forward * distance, ..self }
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    const CAMERA: Camera = Camera { position: dvec3(1.0, 2.0, 5.0), target: dvec3(0.0, 1.0, 0.0), fov: 60.0 };

    #[test]
    fn a_pan_carries_the_target_with_the_pointer() {
        let drag = dvec2(0.2, -0.1);
        let seen = CAMERA.panned(drag).project(CAMERA.target).unwrap();
        assert!(seen.abs_diff_eq(drag, 1e-12), "{seen}");
    }

    #[test]
    fn an_orbit_keeps_its_distance_and_never_tips_over() {
        let above = CAMERA.orbited(dvec2(0.0, 10.0));
        assert!((above.distance() - CAMERA.distance()).abs() < 1e-12);
        assert!(above.lens().forward.y < -0.99);
        assert!(above.lens().right.abs_diff_eq(CAMERA.lens().right, 1e-9));
    }
}
