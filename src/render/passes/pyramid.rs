use crate::gpu::{Commands, Gpu, Kernel, Resource};
use crate::settings::{Size, TOP_PYRAMID_LEVEL};

/// How the pyramid of a picture lies in its buffer (`shaders/lib/pyramid.wgsl`).
pub struct Layout {
    /// The picture, padded to whole top-level cells.
    pub padded: Size,
    /// In cells. Level n starts at `span - span / 4ⁿ`.
    pub span: u32,
}

impl Layout {
    pub fn of(picture: Size) -> Self {
        let top_cell = 1 << TOP_PYRAMID_LEVEL;
        let padded = Size::new(picture.width.next_multiple_of(top_cell), picture.height.next_multiple_of(top_cell));
        Self { padded, span: 4 * padded.area().div_ceil(3).next_multiple_of(top_cell * top_cell) }
    }
}

pub struct PyramidPass {
    base: Kernel,
    above: Kernel,
}

impl PyramidPass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = pass_shader!(gpu, "pyramid");
        Self { base: shader.kernel(gpu, "from_depth", &[]), above: shader.kernel(gpu, "from_level_below", &[]) }
    }

    pub fn run(&self, commands: &mut Commands, picture: Size) {
        let Size { width, height } = Layout::of(picture).padded;
        commands.dispatch(&self.base, [width, height], &[]);
        for level in 1..=TOP_PYRAMID_LEVEL {
            let own = [("level", Resource::Buffer(commands.gpu.uniform(&level)))];
            commands.dispatch(&self.above, [width >> level, height >> level], &own);
        }
    }
}
