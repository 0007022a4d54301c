use crate::gpu::{Commands, Gpu, Kernel};
use crate::settings::Size;

pub struct FeedbackPass(Kernel);

impl FeedbackPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(pass_shader!(gpu, "feedback").kernel(gpu, "main", &[]))
    }

    /// Gives the light that rays are to bring back from now on.
    pub fn run(&self, commands: &mut Commands, size: Size) -> wgpu::TextureView {
        let radiance = commands.gpu.texture(
            "radiance",
            size,
            wgpu::TextureFormat::Rgba32Float,
            wgpu::TextureUsages::STORAGE_BINDING,
        );
        commands.dispatch(&self.0, [size.width, size.height], &[("radiance_out", (&radiance).into())]);
        radiance
    }
}
