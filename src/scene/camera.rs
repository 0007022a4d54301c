//! The camera, and the ways that a pointer moves it.

use anyhow::Result;
use glam::{DQuat, DVec2, DVec3, dvec2};

use crate::settings::{Key, Settings, Size};

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub struct Camera {
    pub position: DVec3,
    pub target: DVec3,
    /// Vertical, in degrees.
    pub fov: f64,
    /// Clockwise about the way that it looks, in degrees.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub roll: f64,
    /// The near plane's depth, where that is to cut something away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub near: Option<f64>,
}

fn is_zero(angle: &f64) -> bool {
    *angle == 0.0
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
    pub const fn new(position: DVec3, target: DVec3, fov: f64) -> Self {
        Self { position, target, fov, roll: 0.0, near: None }
    }

    pub fn of(settings: &Settings) -> Self {
        Self {
            roll: settings.camera_roll,
            near: Some(settings.camera_near.or(0.0)).filter(|&near| near > 0.0),
            ..Self::new(settings.camera_position, settings.camera_target, settings.camera_fov)
        }
    }

    /// The nearest one that looks along `forward` and has all the points in its picture, which is `margin` times as
    /// large as they are.
    pub fn around(points: &[DVec3], forward: DVec3, fov: f64, aspect: f64, margin: f64) -> Self {
        let lens = Lens::along(forward);
        let seen = || points.iter().map(|&point| lens.measure(point));
        let (low, high) = seen().fold((DVec3::MAX, DVec3::MIN), |(low, high), point| (low.min(point), high.max(point)));
        let (middle, half_height) = (low.midpoint(high), (fov / 2.0).to_radians().tan() / margin);
        let needed = |point: DVec3| (point.x.abs() / aspect).max(point.y.abs()) / half_height - point.z;
        let distance = seen().map(|point| needed(point - middle)).fold(0.6 * (high.z - low.z), f64::max);
        let target = lens.right * middle.x + lens.up * middle.y + lens.forward * middle.z;
        Self::new(target - lens.forward * distance.max(1e-9 * (1.0 + target.length())), target, fov)
    }

    pub fn write(&self, settings: &mut Settings) -> Result<()> {
        settings.apply(Key::CameraPosition, &self.position.to_array().to_vec().into())?;
        settings.apply(Key::CameraTarget, &self.target.to_array().to_vec().into())?;
        settings.apply(Key::CameraRoll, &self.roll.into())?;
        settings.apply(Key::CameraNear, &self.near.map_or("auto".into(), Into::into))?;
        settings.apply(Key::CameraFov, &self.fov.into())
    }

    /// A share of the way to another, slowly at both ends. It turns, and so never looks at its own position.
    pub fn toward(self, end: Self, share: f64) -> Self {
        if share >= 1.0 || self == end {
            return end;
        }
        let eased = share.max(0.0).powi(2) * (3.0 - 2.0 * share);
        let (position, fov) = (self.position.lerp(end.position, eased), self.fov + (end.fov - self.fov) * eased);
        let target = position + (self.target - self.position).slerp(end.target - end.position, eased);
        let near = self.near.zip(end.near).map(|(from, to)| from + (to - from) * eased);
        Self { position, target, fov, roll: self.roll + (end.roll - self.roll) * eased, near }
    }

    /// The lens that the camera would have with no roll.
    pub fn level_lens(&self) -> Lens {
        Lens::along(self.target - self.position)
    }

    pub fn lens(&self) -> Lens {
        let (Lens { right, up, forward }, (sine, cosine)) = (self.level_lens(), self.roll.to_radians().sin_cos());
        Lens { right: right * cosine - up * sine, up: up * cosine + right * sine, forward }
    }

    /// With the roll that brings this direction to the top of the picture.
    pub fn with_up(self, up: DVec3) -> Self {
        let seen = self.level_lens().measure(up);
        let roll = seen.x.atan2(seen.y).to_degrees();
        // An exporter's rounding is no roll.
        Self { roll: if roll.abs() > 0.01 { roll } else { 0.0 }, ..self }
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

    /// The ray from the camera through an offset from the picture's centre, as far as depth 1.
    pub fn ray(&self, offset: DVec2) -> DVec3 {
        let lens = self.lens();
        lens.forward + (lens.right * offset.x - lens.up * offset.y) * self.spread()
    }

    pub fn shifted(self, shift: DVec3) -> Self {
        Self { position: self.position + shift, target: self.target + shift, ..self }
    }

    /// Turns on the spot, as [`Self::orbited`] swings.
    pub fn turned(self, turn: DVec2) -> Self {
        let swung = self.orbited(turn);
        swung.shifted(self.position - swung.position)
    }

    /// Swings around the target by radians of yaw and pitch, stopping short of the poles.
    pub fn orbited(self, turn: DVec2) -> Self {
        const MAX_PITCH: f64 = 1.55;
        let lens = self.level_lens();
        let pitch = (-lens.forward.y).clamp(-1.0, 1.0).asin();
        let rise = (pitch + turn.y).clamp(-MAX_PITCH, MAX_PITCH) - pitch;
        let swing = DQuat::from_rotation_y(-turn.x) * DQuat::from_axis_angle(lens.right, -rise);
        Self { position: self.target + swing * (self.position - self.target), ..self }
    }

    /// Slides so that the target follows a drag given in picture heights.
    pub fn panned(self, drag: DVec2) -> Self {
        let lens = self.lens();
        self.shifted((lens.up * drag.y - lens.right * drag.x) * self.spread() * self.distance())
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

    const CAMERA: Camera = Camera::new(dvec3(1.0, 2.0, 5.0), dvec3(0.0, 1.0, 0.0), 60.0);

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
