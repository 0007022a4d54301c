use encase::ShaderType;
use wgpu::TextureView;

use super::denoise;
use crate::gpu::{Commands, Gpu, Kernel, Resource};
use crate::render::Shot;
use crate::render::uniforms::CameraUniform;

/// A picture from before the camera moved.
pub struct Past {
    pub shot: Shot,
    pub rays: u32,
    pub estimates: TextureView,
}

#[derive(ShaderType)]
struct PastUniform {
    camera: CameraUniform,
    rays: f32,
    most_history: f32,
}

pub struct ReprojectPass(Kernel);

impl ReprojectPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(pass_shader!(gpu, "reproject").kernel(gpu, "main", &[]))
    }

    /// Gives the history, in the `spare` texture if that fits.
    pub fn run(&self, commands: &mut Commands, shot: &Shot, past: &Past, spare: Option<TextureView>) -> TextureView {
        let history = spare.filter(|_| past.shot.size == shot.size);
        let history = history.unwrap_or_else(|| denoise::estimates(commands.gpu, shot.size));
        let most_history = shot.settings.denoise_history as f32;
        let uniform = PastUniform { camera: CameraUniform::new(&past.shot), rays: past.rays as f32, most_history };
        let own = [
            ("past", Resource::Buffer(commands.gpu.uniform(&uniform))),
            ("estimates", (&past.estimates).into()),
            ("history_out", (&history).into()),
        ];
        commands.dispatch(&self.0, [shot.size.width, shot.size.height], &own);
        history
    }
}
