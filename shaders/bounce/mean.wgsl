// Each pixel's bounce light. It is kept demodulated, which means divided by the albedo, so that a denoiser can
// blur the light and leave the textures sharp.

import package::core::frame::{frame, is_on};
import package::core::gbuffer::albedo_at;
import package::core::ray::PLAIN_RAYS;
import package::core::spaces::index_of;

// Each pixel's mean over its rays so far, and their mean squared brightness.
var<storage, read_write> indirect_light: array<vec4f>;

// The part that a denoiser must not blur, while surfaces are glossy.
@optional var<storage, read_write> sharp_reflections: array<vec4f>;

fn bounce_at(pixel: vec2i) -> vec3f {
    return demodulation_albedo(pixel) * indirect_light[index_of(pixel)].rgb + sharp_reflection_at(pixel);
}

// Even a black surface has a sheen.
fn demodulation_albedo(pixel: vec2i) -> vec3f {
    return max(albedo_at(pixel), vec3f(select(0.0, 0.04, is_glossy())));
}

fn sharp_reflection_at(pixel: vec2i) -> vec3f {
    return select(vec3f(0.0), sharp_reflections[select(0, index_of(pixel), is_glossy())].rgb, is_glossy());
}

fn is_glossy() -> bool {
    return !PLAIN_RAYS && is_on(frame.rays.is_glossy);
}
