//! Builds the depth pyramid that the DDA and Hi-Z read (`shaders/techniques/ssgi/pyramid.wgsl`).

use glam::IVec2;

use crate::render::core::gbuffer;
use crate::render::prelude::*;
use crate::settings::TOP_PYRAMID_LEVEL;

pub static PASS: Pass =
    Pass::new("pyramid", Work::Timed(build), &[Input::Output(&gbuffer::PASS), Input::Settings(Group::March)]);

gpu_struct! {
    /// How the levels lie in their one texture.
    pub struct PyramidLayout {
        /// Where level 1 starts.
        beside: IVec2,
        /// The way that the further levels go from there.
        along: IVec2,
    }
}

impl PyramidLayout {
    /// The picture is padded to whole top-level cells. The upper levels go along its longer side, so that the texture
    /// stays within the largest size.
    pub fn of(picture: Size) -> Self {
        let [width, height] =
            [picture.width, picture.height].map(|side| side.next_multiple_of(1 << TOP_PYRAMID_LEVEL) as i32);
        let (across, down) = (IVec2::X * width, IVec2::Y * height);
        if width > height { Self { beside: down, along: across } } else { Self { beside: across, along: down } }
    }
}

pub fn build(commands: &mut Commands, inputs: &FrameInputs) {
    let (gpu, PyramidLayout { beside, along }) = (commands.gpu, PyramidLayout::of(inputs.size));
    let mut texture = |name, size: IVec2, copy| {
        let size = Size::new(size.x as u32, size.y as u32);
        commands.output_texture(name, size, TextureFormat::Rg32Float, TextureUsages::STORAGE_BINDING | copy)
    };
    let levels = texture("pyramid", along + beside * 3 / 2, TextureUsages::COPY_DST);
    // A shader cannot write the texture that it reads, so each upper level is made here and copied over.
    let scratch = texture("pyramid_scratch", (along + beside) / 2, TextureUsages::COPY_SRC);
    let [base, above] =
        ["from_depth", "from_level_below"].map(|entry| gpu.kernel("techniques/ssgi/pyramid_pass", entry, &[]));

    let padded = (along + beside).as_uvec2().to_array();
    commands.dispatch(&base, padded, &[("level_out", (&levels).into())]);
    for level in 1..=TOP_PYRAMID_LEVEL {
        let [width, height] = padded.map(|side| side >> level);
        commands.dispatch(
            &above,
            [width, height],
            &[("level", gpu.uniform(&level).into()), ("level_out", (&scratch).into())],
        );
        let corner = (beside + along - ((2 * along) >> level)).as_uvec2();
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
        commands.encoder.copy_texture_to_texture(
            scratch.texture().as_image_copy(),
            wgpu::TexelCopyTextureInfo { origin, ..levels.texture().as_image_copy() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }
}
