//! What a student's shader draws into, in place of ours.

use wgpu::{TextureFormat, TextureUsages};

use super::gather;
use crate::gpu::Commands;
use crate::render::core::batch::RayBatch;
use crate::render::custom_shader::ShaderFaults;
use crate::render::inputs::FrameInputs;

/// Draws its direct light, and starts its bounce afresh. Without a custom shader, this does nothing.
pub fn light_surfaces(commands: &mut Commands, inputs: &FrameInputs) {
    let (Some(custom), size) = (inputs.custom_shader(), inputs.size) else { return };
    ShaderFaults::reset(commands);
    gather::output_light(commands, inputs, "custom_bounce");
    let direct =
        commands.output_texture("custom_direct_out", size, TextureFormat::Rgba32Float, TextureUsages::STORAGE_BINDING);
    let kernel = custom.shader.kernel("direct", &[("WATCHING", 0)]);
    commands.timed("direct", 1.0, |commands| {
        for band in RayBatch::covering(size, inputs.ray_cost()) {
            band.dispatch(commands, &kernel, size.width, &[]);
            commands.submit_so_far();
        }
    });
    commands.output("shown_direct", direct);
}
