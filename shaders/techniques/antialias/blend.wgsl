// What antialiasing has left: for each pixel on an outline, a neighbour to mix in.

import package::core::optional::load_clamped;

const SIDES = array(vec2i(1, 0), vec2i(0, 1), vec2i(-1, 0), vec2i(0, -1));

@optional var blend_texture: texture_2d<f32>;

struct EdgeBlend {
    neighbour: vec2i,
    share: f32,
}

fn edge_blend_at(pixel: vec2i) -> EdgeBlend {
    let stored = load_clamped(blend_texture, pixel).r;
    return EdgeBlend(pixel + SIDES[u32(stored)], fract(stored));
}
