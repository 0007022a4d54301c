//! Temporal reprojection (Nehab et al. 2007): keeps the rays so far when the camera moves.

use glam::IVec2;
use wgpu::TextureView;

use super::filter::{self, TEXEL_FORMAT};
use crate::gpu::texture_size;
use crate::render::core::uniforms::CameraUniform;
use crate::render::prelude::*;

gpu_struct! {
    pub struct PreviousFrame {
        camera: CameraUniform,
        rays: f32,
        max_history: f32,
    }
}

/// A picture from before the camera moved.
pub struct History {
    camera: CameraUniform,
    rays: u32,
    texels: TextureView,
    /// The history before it, whose texture can be used again.
    spare: Option<TextureView>,
}

impl History {
    /// This overwrites the denoiser's result.
    pub fn of(mut commands: Commands, inputs: &FrameInputs, rays: u32) -> Self {
        let (texels, spare) = (commands.texture("filter_result"), commands.find_texture("history_texture"));
        filter::combine(&mut commands, IVec2::ZERO, rays, &texels);
        commands.submit();
        Self { camera: CameraUniform::from(inputs), rays, texels, spare }
    }

    pub fn reproject(self, commands: &mut Commands, inputs: &FrameInputs) {
        let (gpu, size) = (commands.gpu, inputs.size);
        let spare = self.spare.filter(|spare| texture_size(spare) == size);
        let history =
            spare.unwrap_or_else(|| gpu.texture("history", size, TEXEL_FORMAT, TextureUsages::STORAGE_BINDING));
        let max_history = inputs.settings.denoise_history as f32;
        let own = [
            (
                "previous",
                gpu.uniform(&PreviousFrame { camera: self.camera, rays: self.rays as f32, max_history }).into(),
            ),
            ("filter_in", self.texels.into()),
            ("history_out", (&history).into()),
        ];
        commands.dispatch(
            &gpu.kernel("techniques/denoise/reproject_pass", "main", &[]),
            [size.width, size.height],
            &own,
        );
        commands.output("history_texture", history);
    }
}
