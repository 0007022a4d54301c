use crate::gpu::{Commands, Gpu, Kernel};
use crate::settings::Size;

pub struct VisibilityPass(Kernel);

impl VisibilityPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(pass_shader!(gpu, "visibility").kernel(gpu, "main", &[]))
    }

    pub fn run(&self, commands: &mut Commands, size: Size) {
        commands.dispatch(&self.0, [size.width, size.height], &[]);
    }
}
