//! The cells that one pixel reads.

use crate::render::core::probe::Probe;
use crate::render::prelude::*;
use crate::trace::harmonic_basis;

gpu_struct! {
    /// One of the eight cells around a pixel.
    pub struct Cell as LpvCell {
        /// Measured from the scene's origin.
        pub centre: Vec3,
        /// The weights of the eight add up to 1.
        pub weight: f32,
        /// What a white matte surface with the pixel's normal would reflect of the cell's light.
        pub light: Vec3,
        /// For red, green and blue: the constant harmonic, and those of x, y and z.
        pub radiance: [Vec4; 3],
    }
}

impl Cell {
    /// The radiance of the light that travels this way. Two bands can make it negative.
    pub fn radiance_along(&self, direction: Vec3) -> Vec3 {
        let [constant, y, z, x, ..] = harmonic_basis(direction);
        self.radiance.map(|harmonics| harmonics.dot(Vec4::new(constant, x, y, z))).into()
    }
}

/// Gives None until there is a volume. The answer is empty over the background.
pub fn cells(mut commands: Commands, _: &FrameInputs, pixel: Pixel) -> Option<Readback<Vec<Cell>>> {
    commands.find("lpv_sum")?;
    let gpu = commands.gpu;
    let log = gpu.storage("cell log", 8 * Cell::SHADER_SIZE.get());
    let own = [Probe::of(pixel).bind(gpu), ("cell_log", (&log).into())];
    commands.dispatch(&gpu.kernel("techniques/lpv/probe", "main", &[]), [8], &own);
    Some(Readback::of_buffers(commands, &[&log], |bytes| {
        let cells = decode::<Vec<Cell>>(bytes);
        let total: f32 = cells.iter().map(|cell| cell.weight).sum();
        cells.into_iter().filter(|_| total > 0.0).map(|cell| Cell { weight: cell.weight / total, ..cell }).collect()
    }))
}
