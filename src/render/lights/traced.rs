//! The chosen light's true visibility, from real shadow rays.

use crate::gpu::Commands;
use crate::render::core::batch::RayBatch;
use crate::render::inputs::FrameInputs;

/// For each pixel.
pub const SHADOW_RAYS: u32 = 64;

pub fn reset(commands: &mut Commands, inputs: &FrameInputs) {
    commands.output_buffer("true_visibilities", 4 * u64::from(inputs.size.area()));
}

pub fn cast(commands: &mut Commands, inputs: &FrameInputs, batches: &[RayBatch]) {
    let kernel = commands.gpu.kernel("lights/traced_pass", "main", &[]);
    batches.iter().for_each(|batch| batch.dispatch(commands, &kernel, inputs.size.width, &[]));
}
