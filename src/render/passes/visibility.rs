use crate::gpu::{Commands, Gpu, Kernels};
use crate::render::Shot;

pub struct VisibilityPass(Kernels);

impl VisibilityPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(pass_shader!(gpu, "visibility").kernels("main", "SHADOW_FILTER", &[]))
    }

    pub fn run(&self, commands: &mut Commands, shot: &Shot) {
        let kernel = self.0.get(commands.gpu, shot.settings.shadow_filter as u32);
        commands.dispatch(&kernel, [shot.size.width, shot.size.height], &[]);
    }
}
