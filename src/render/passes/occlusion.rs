use crate::gpu::{Commands, Gpu, Kernels};
use crate::render::Shot;

pub struct OcclusionPass(Kernels);

impl OcclusionPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(pass_shader!(gpu, "occlusion").kernels("main", "OCCLUSION", &[]))
    }

    pub fn run(&self, commands: &mut Commands, shot: &Shot) -> wgpu::TextureView {
        commands.fill(&self.0.get(commands.gpu, shot.settings.occlusion_method as u32), shot.size, "occlusion_out")
    }
}
