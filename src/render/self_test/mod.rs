//! Small pictures whose right values are known. Each technique declares its own, and `doctor/` runs them.

pub mod stage;

use glam::Vec3;

use super::inputs::FrameInputs;
use crate::gpu::{Commands, Readback};
use crate::scene::Scene;
use crate::settings::Key;
use stage::Point;

/// A setting, and its value as it is typed after `--set`.
pub type Assignment = (Key, &'static str);

pub struct Case {
    /// The case's name for people, in English.
    pub name: &'static str,
    pub view: &'static str,
    pub expected: Expected,
    /// How far the picture may be off, as a share of its expected sum.
    pub tolerance: f64,
    pub settings: &'static [Assignment],
    pub frames: u32,
    pub scene: fn() -> Scene,
}

#[derive(Clone, Copy)]
pub enum Expected {
    /// The value at each point of the stage.
    Formula(fn(Point) -> Vec3),
    /// The same light, found in another way.
    View(&'static str),
    /// The view is what a few pixels' traces add up to.
    Traces,
    /// Numbers that are no picture. Each measured one comes with the expected one.
    Pairs(fn(Commands, &FrameInputs) -> Readback<Vec<[f32; 2]>>),
}

/// A sun under which the wall's shadow covers the far half of the floor.
pub const FROM_BEHIND: Assignment = (Key::LightDirection, "[0, -2, 1]");
pub const WIDE_SUN: Assignment = (Key::LightAngle, "8");
pub const WHITE_SKY: Assignment = (Key::EnvironmentMap, "white");
pub const SHINY: Assignment = (Key::ShadingModel, "cook-torrance");
pub const BOUNCE: Expected = Expected::Formula(Point::bounce);

impl Case {
    pub const fn new(name: &'static str, view: &'static str, expected: Expected, tolerance: f64) -> Self {
        Self { name, view, expected, tolerance, settings: &[], frames: 16, scene: stage::scene }
    }

    /// A test of the view `indirect` against the stage's true bounce.
    pub const fn of_bounce(name: &'static str, tolerance: f64) -> Self {
        Self::new(name, "indirect", BOUNCE, tolerance)
    }

    pub const fn with(self, settings: &'static [Assignment]) -> Self {
        Self { settings, ..self }
    }

    pub const fn on(self, scene: fn() -> Scene) -> Self {
        Self { scene, ..self }
    }
}
