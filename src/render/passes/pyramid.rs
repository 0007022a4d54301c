use glam::IVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::gpu::{Commands, Gpu, Kernel, Resource};
use crate::settings::{Size, TOP_PYRAMID_LEVEL};

/// How the pyramid of a picture lies in its texture (`shaders/lib/pyramid.wgsl`).
pub struct Layout {
    /// The picture, padded to whole top-level cells.
    padded: Size,
    pub beside: IVec2,
    pub along: IVec2,
}

impl Layout {
    /// The upper levels go along the longer side, so that the texture stays within the largest size.
    pub fn of(picture: Size) -> Self {
        let top_cell = 1 << TOP_PYRAMID_LEVEL;
        let padded = Size::new(picture.width.next_multiple_of(top_cell), picture.height.next_multiple_of(top_cell));
        let (across, down) = (IVec2::X * padded.width as i32, IVec2::Y * padded.height as i32);
        let (beside, along) = if padded.width > padded.height { (down, across) } else { (across, down) };
        Self { padded, beside, along }
    }
}

pub struct Pyramid {
    pub levels: TextureView,
    /// A shader cannot write the texture that it reads, so each upper level is made here and copied over.
    workbench: TextureView,
    layout: Layout,
}

impl Pyramid {
    pub fn new(gpu: &Gpu, picture: Size) -> Self {
        let layout = Layout::of(picture);
        let texture = |size: IVec2, copy| {
            let size = Size::new(size.x as u32, size.y as u32);
            gpu.texture("pyramid", size, TextureFormat::Rg32Float, TextureUsages::STORAGE_BINDING | copy)
        };
        Self {
            levels: texture(layout.along + layout.beside * 3 / 2, TextureUsages::COPY_DST),
            workbench: texture((layout.along + layout.beside) / 2, TextureUsages::COPY_SRC),
            layout,
        }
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

    pub fn run(&self, commands: &mut Commands, Pyramid { levels, workbench, layout }: &Pyramid) {
        commands.dispatch(&self.base, [layout.padded.width, layout.padded.height], &[("level_out", levels.into())]);
        for level in 1..=TOP_PYRAMID_LEVEL {
            let (width, height) = (layout.padded.width >> level, layout.padded.height >> level);
            let own = [("level", Resource::Buffer(commands.gpu.uniform(&level))), ("level_out", workbench.into())];
            commands.dispatch(&self.above, [width, height], &own);
            let corner = (layout.beside + layout.along - ((2 * layout.along) >> level)).as_uvec2();
            commands.encoder.copy_texture_to_texture(
                workbench.texture().as_image_copy(),
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 },
                    ..levels.texture().as_image_copy()
                },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
    }
}
