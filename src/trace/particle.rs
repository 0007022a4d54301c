//! One particle at the present frame, as the shader left it.

use glam::{Vec2, Vec3};

use super::Fate;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// From the scene's origin.
    pub position: Vec3,
    /// In frames.
    pub age: u32,
    pub bounces: u32,
    pub screen: Vec2,
    pub depth: f32,
    /// What the depth buffer holds there. None off screen, and over the background.
    pub scene_depth: Option<f32>,
    /// Why the depth buffer lacked the first surface that it passed through, if it has passed through one.
    pub fell_through: Option<Fate>,
}
