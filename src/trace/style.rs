//! How stylised shading drew one pixel, as the shader recorded it.

use glam::Vec3;

#[derive(Clone, Debug)]
pub struct PixelStyle {
    /// The 3 × 3 pixels around it, row by row, and None over the background. Only the four beside it are tested.
    pub neighbours: [Option<Neighbour>; 9],
    pub is_depth_edge: bool,
    pub is_crease: bool,
    pub tone: f32,
    /// Counted from 1, the darkest.
    pub band: u32,
    /// The share of the pixel that strokes cover.
    pub hatching: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub normal: Vec3,
    pub depth: f32,
    /// How far it lies behind the middle pixel's plane, as a share of that pixel's depth.
    pub jump: f32,
    /// Between the two normals, in degrees.
    pub angle: f32,
    pub is_depth_edge: bool,
    pub is_crease: bool,
}
