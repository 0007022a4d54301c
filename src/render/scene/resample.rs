//! Draws an image at another size, to make a mipmap or a reduced copy.

use crate::gpu::{Attachments, Commands, RasterPass, RasterState, Resource};

/// Draws over the whole target, or over one square of it, given as its left, top and side. A square keeps its mask.
pub fn draw(
    commands: &mut Commands,
    (image, sampler): (Resource, Resource),
    target: &wgpu::TextureView,
    square: Option<[u32; 3]>,
) {
    let colours = std::slice::from_ref(target);
    let mut pass = RasterPass::begin(commands, Attachments { colours, keeps_colours: true, ..Default::default() });
    if let Some([left, top, side]) = square.map(|square| square.map(|texels| texels as f32)) {
        pass.pass.set_viewport(left, top, side, side, 0.0, 1.0);
    }
    let fragment = Some(if square.is_some() { "copy_keeping_coverage" } else { "copy" });
    let state = RasterState { module: "core/resample", vertex: "cover", fragment, ..Default::default() };
    pass.draw(state, 3, &[("original", image), ("original_sampler", sampler)]);
}
