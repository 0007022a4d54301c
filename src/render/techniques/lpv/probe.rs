//! The cells that one pixel reads.

use encase::ShaderSize;
use glam::{Vec3, Vec4};

use crate::gpu::{Commands, Readback, decode, gpu_struct};
use crate::render::core::probe::Probe;
use crate::render::inputs::FrameInputs;
use crate::trace::{Pixel, VolumeCell};

gpu_struct! {
    /// [`VolumeCell`] explains the fields.
    pub struct CellRecord as LpvCell {
        centre: Vec3,
        weight: f32,
        light: Vec3,
        radiance: [Vec4; 3],
    }
}

/// Empty over the background.
pub fn cells(mut commands: Commands, inputs: &FrameInputs, pixel: Pixel) -> Readback<Vec<VolumeCell>> {
    let (gpu, scene) = (commands.gpu, inputs.scene.clone());
    let log = gpu.storage("cell log", 8 * CellRecord::SHADER_SIZE.get());
    let own = [Probe::of(pixel).bind(gpu), ("cell_log", (&log).into())];
    commands.dispatch(&gpu.kernel("techniques/lpv/probe", "main", &[]), [8], &own);
    Readback::of_buffers(commands, &[&log], move |bytes| {
        let records = decode::<Vec<CellRecord>>(bytes);
        let total: f32 = records.iter().map(|record| record.weight).sum();
        let cell = |CellRecord { centre, weight, light, radiance }| VolumeCell {
            centre: scene.data.world_from_local(centre),
            weight: weight / total,
            light,
            radiance,
        };
        records.into_iter().filter(|_| total > 0.0).map(cell).collect()
    })
}
