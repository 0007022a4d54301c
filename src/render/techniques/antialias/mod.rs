//! Morphological antialiasing (Reshetov 2009). `picture.antialias` turns it on. It runs once for each GBuffer, and
//! changes only how the final picture is displayed: never a raw value.

use crate::render::core::gbuffer;
use crate::render::prelude::*;

pub static PASS: Pass = Pass::new("antialias", Work::Timed(find_blends), &[Input::Output(&gbuffer::PASS)])
    .when(|inputs| inputs.settings.picture_antialias);

fn find_blends(commands: &mut Commands, inputs: &FrameInputs) {
    let (gpu, size) = (commands.gpu, inputs.size);
    let mut texture = |name, format| commands.output_texture(name, size, format, TextureUsages::STORAGE_BINDING);
    let (edges, blends) = (texture("edges", TextureFormat::R32Uint), texture("blend_texture", TextureFormat::R32Float));
    for (entry, out) in [("find_edges", ("edges_out", edges.into())), ("find_blends", ("blends_out", blends.into()))] {
        let kernel = gpu.kernel("techniques/antialias/antialias_pass", entry, &[]);
        commands.dispatch(&kernel, [size.width, size.height], &[out]);
    }
}
