//! What one pixel reads from a light propagation volume, or from precomputed transfer.

use glam::{DVec3, Vec3, Vec4};
use serde::Serialize;

/// One of the eight cells around a pixel.
#[derive(Clone, Debug, Serialize)]
pub struct VolumeCell {
    pub centre: DVec3,
    /// The eight add up to 1.
    pub weight: f32,
    /// What a white matte surface with the pixel's normal would reflect of its light.
    pub light: Vec3,
    /// For red, green and blue: the constant harmonic, and those of x, y and z.
    pub radiance: [Vec4; 3],
}

#[derive(Clone, Debug, Serialize)]
pub struct PixelTransfer {
    pub transfer: [Vec3; 9],
    pub sky: [Vec3; 9],
}

impl VolumeCell {
    /// Of the light that travels this way. Two bands can make it negative.
    pub fn radiance_along(&self, direction: Vec3) -> Vec3 {
        let [constant, y, z, x, ..] = basis(direction);
        self.radiance.map(|harmonics| harmonics.dot(Vec4::new(constant, x, y, z))).into()
    }
}

impl PixelTransfer {
    /// What a white matte surface reflects.
    pub fn dot_product(&self) -> Vec3 {
        self.transfer.iter().zip(self.sky).map(|(transfer, sky)| transfer * sky).sum()
    }
}

/// The function with these harmonics, in one direction.
pub fn evaluate_harmonics(harmonics: &[Vec3; 9], direction: Vec3) -> Vec3 {
    harmonics.iter().zip(basis(direction)).map(|(harmonic, basis)| harmonic * basis).sum()
}

/// In the order of `shaders/core/harmonics.wgsl`.
fn basis(Vec3 { x, y, z }: Vec3) -> [f32; 9] {
    let [first, second] = [0.488_603, 1.092_548];
    [
        0.282_095,
        first * y,
        first * z,
        first * x,
        second * x * y,
        second * y * z,
        0.315_392 * (3.0 * z * z - 1.0),
        second * x * z,
        0.5 * second * (x * x - y * y),
    ]
}
