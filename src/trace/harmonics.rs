//! Spherical harmonics of the first three bands, for drawing what a probe has recorded.

use glam::Vec3;

/// The function with these harmonics, in one direction.
pub fn evaluate_harmonics(harmonics: &[Vec3; 9], direction: Vec3) -> Vec3 {
    harmonics.iter().zip(harmonic_basis(direction)).map(|(harmonic, basis)| harmonic * basis).sum()
}

/// The nine basis functions in one direction, in the order of `shaders/core/harmonics.wgsl`.
pub fn harmonic_basis(Vec3 { x, y, z }: Vec3) -> [f32; 9] {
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
