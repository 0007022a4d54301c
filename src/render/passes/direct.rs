use crate::gpu::{Commands, Gpu, Kernel};
use crate::settings::Size;

pub struct DirectPass(Kernel);

impl DirectPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(pass_shader!(gpu, "direct").kernel(gpu, "main", &[]))
    }

    pub fn run(&self, commands: &mut Commands, size: Size) {
        commands.dispatch(&self.0, [size.width, size.height], &[]);
    }
}
