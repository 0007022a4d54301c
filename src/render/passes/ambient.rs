use crate::gpu::{Commands, Gpu, Kernel};
use crate::settings::Size;

pub struct AmbientPass(Kernel);

impl AmbientPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(pass_shader!(gpu, "ambient").kernel(gpu, "main", &[]))
    }

    pub fn run(&self, commands: &mut Commands, size: Size) -> wgpu::TextureView {
        commands.fill(&self.0, size, "ambient_out")
    }
}
