// What the network is given, at half the picture's size: the mean light of four pixels, and the first one's surface.

import package::core::frame::{brightness, frame};
import package::generated::AtrousIteration;
import package::techniques::denoise::edge_stopping::{DARK, PLANE_STRICTNESS, centre_at, plane_distance};
import package::techniques::denoise::taps::filter_in;
import package::techniques::denoise::texel::{FilterTexel, filter_texel_in};

var<uniform> rae_iteration: AtrousIteration;
var inputs_out: texture_storage_2d<rgba32float, write>;

fn texel_or_nothing(pixel: vec2i) -> FilterTexel {
    if any(pixel >= vec2i(textureDimensions(filter_in))) {
        return FilterTexel();
    }
    return filter_texel_in(filter_in, pixel);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(inputs_out) / vec2u(2u, 1u);
    let pixel = 2 * vec2i(id.xy);
    let own = texel_or_nothing(pixel);
    if any(id.xy >= size) || own.depth == 0.0 {
        return;
    }
    var light = vec3f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        light += 0.25 * texel_or_nothing(pixel + vec2i(corner & 1, corner >> 1u)).light;
    }
    var gaps = vec2f(1.0);
    for (var axis = 0; axis < 2; axis++) {
        let way = vec2i(2 - 2 * axis, 2 * axis);
        let other = texel_or_nothing(pixel + way);
        let widths = plane_distance(centre_at(pixel, own), other, vec2f(way), 1.0) / PLANE_STRICTNESS;
        gaps[axis] = select(1.0, min(widths / 4.0, 1.0), other.depth > 0.0);
    }
    let normal = own.normal * mat3x3f(frame.camera.right, frame.camera.up, frame.camera.forward);
    let noise = inverseSqrt(max(rae_iteration.rays + own.history, 1.0));
    textureStore(inputs_out, id.xy, vec4f(normal, 1.0));
    textureStore(inputs_out, id.xy + vec2u(size.x, 0u), vec4f(log2(DARK + brightness(light) * frame.denoise.light_scale) / 4.0, noise, gaps));
}
