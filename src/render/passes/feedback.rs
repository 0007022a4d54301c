use crate::gpu::{Commands, Gpu, Kernel};
use crate::settings::Size;

pub struct FeedbackPass(Kernel);

impl FeedbackPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(pass_shader!(gpu, "feedback").kernel(gpu, "main", &[]))
    }

    /// Gives the light that rays are to bring back from now on.
    pub fn run(&self, commands: &mut Commands, size: Size) -> wgpu::TextureView {
        commands.fill(&self.0, size, "radiance_out")
    }
}
