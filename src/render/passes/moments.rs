use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::gpu::{Commands, Gpu, Kernel};
use crate::settings::Size;

/// Along one side of the table.
pub const MOST_CELLS: u32 = 512;

pub struct MomentsPass {
    of_cells: Kernel,
    along_rows: Kernel,
}

impl MomentsPass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = pass_shader!(gpu, "moments");
        Self { of_cells: shader.kernel(gpu, "of_cells", &[]), along_rows: shader.kernel(gpu, "along_rows", &[]) }
    }

    /// Gives the sums of a shadow map of this resolution.
    pub fn run(&self, commands: &mut Commands, resolution: u32) -> TextureView {
        let side = resolution.div_ceil(resolution.div_ceil(MOST_CELLS)) + 1;
        let table = || {
            commands.gpu.texture(
                "moment sums",
                Size::new(side, side),
                TextureFormat::Rg32Uint,
                TextureUsages::STORAGE_BINDING,
            )
        };
        let (sums, spare) = (table(), table());
        commands.dispatch(&self.of_cells, [side, side], &[("sums_out", (&sums).into())]);
        for (from, to) in [(&sums, &spare), (&spare, &sums)] {
            commands.dispatch(&self.along_rows, [side, 1], &[("partial_sums", from.into()), ("sums_out", to.into())]);
        }
        sums
    }
}
