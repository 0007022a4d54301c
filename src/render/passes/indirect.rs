use encase::ShaderType;

use crate::gpu::{Commands, Gpu, Kernel, Resource};
use crate::settings::Size;

/// One ray from each pixel in a band of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ShaderType)]
pub struct Slice {
    pub ray_number: u32,
    /// How many rays these pixels' means already hold.
    pub rays_so_far: u32,
    pub first_row: u32,
    pub end_row: u32,
}

pub struct IndirectPass(Kernel);

impl IndirectPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(pass_shader!(gpu, "indirect").kernel(gpu, "main", &[]))
    }

    pub fn run(&self, commands: &mut Commands, size: Size, slice: &Slice) {
        let own = [("slice", Resource::Buffer(commands.gpu.uniform(slice)))];
        commands.dispatch(&self.0, [size.width, slice.end_row - slice.first_row], &own);
    }
}
