// Edge-stopping functions: the three reasons to believe that a neighbour has other light than this pixel.

import package::core::frame::{brightness, frame};
import package::core::gbuffer::face_normal_at;
import package::core::spaces::{centre_of, pixel_width, view_ray};
import package::techniques::denoise::texel::FilterTexel;

// Higher keeps creases sharper, and leaves curved surfaces noisier.
const NORMAL_STRICTNESS = 24.0;
// Per pixel's width off the centre's plane. Higher keeps outlines sharper.
const PLANE_STRICTNESS = 1.2;
// Per standard error of difference. Higher keeps the light's own detail, and more of its noise.
const LIGHT_STRICTNESS = 0.009;
// Higher keeps the light's slope on narrow faces, and leaves more noise along creases.
const MAX_ONE_SIDEDNESS = 4.0;

// In scaled light. To the network, less than this is none.
const DARK = 0.05;

// The pixel that is being filtered, and the plane that it lies in.
struct Centre {
    texel: FilterTexel,
    facing: f32, // its normal times its view ray
    tilt: vec2f, // how that changes from pixel to pixel
    inverse_width: f32,
    strictness: vec4f, // only under `rae`
}

fn centre_at(pixel: vec2i, texel: FilterTexel) -> Centre {
    let normal = face_normal_at(pixel);
    let tilt = vec2f(dot(normal, frame.camera.right), -dot(normal, frame.camera.up)) / frame.camera.focal_length;
    return Centre(texel, dot(normal, view_ray(centre_of(pixel))), tilt, 1.0 / pixel_width(texel.depth), vec4f(1.0));
}

// It faces another way.
fn normal_difference(centre: Centre, other: FilterTexel) -> f32 {
    let difference = other.normal - centre.texel.normal;
    return NORMAL_STRICTNESS * dot(difference, difference);
}

// It lies off the centre's plane.
fn plane_distance(centre: Centre, other: FilterTexel, offset: vec2f, stride: f32) -> f32 {
    let off_plane = other.depth * (centre.facing + stride * dot(centre.tilt, offset)) - centre.texel.depth * centre.facing;
    return PLANE_STRICTNESS * abs(off_plane) * centre.inverse_width / sqrt(stride);
}

// Its light differs by more than noise can explain. The first iterations hardly heed this, since neighbours
// that fill each other's gaps are meant to differ.
fn light_difference(centre: Centre, other: FilterTexel, stride: f32) -> f32 {
    let here = centre.texel;
    let variance = here.deviation * here.deviation + other.deviation * other.deviation;
    return LIGHT_STRICTNESS * stride * (stride - 1.0) * abs(brightness(other.light - here.light)) * inverseSqrt(max(variance, 1e-37));
}

// The same with no knowledge of the noise, from 0 to 1.
fn light_contrast(centre: Centre, other: FilterTexel) -> f32 {
    let both = vec2f(brightness(centre.texel.light), brightness(other.light)) * frame.denoise.light_scale;
    return abs(both.x - both.y) / (both.x + both.y + DARK);
}

// The tap opposite it lies beyond a crease or a step. Light changes fastest toward a crease, and taps from one side only would
// flatten that slope, which on a narrow face is all the detail that there is.
fn one_sidedness(centre: Centre, opposite: FilterTexel, offset: vec2f, stride: f32) -> f32 {
    let is_near = abs(opposite.depth - centre.texel.depth) * centre.inverse_width < 6.0 * stride;
    let is_turned = dot(opposite.normal, centre.texel.normal) < 0.3;
    let is_parallel = dot(opposite.normal, centre.texel.normal) > 0.98 && plane_distance(centre, opposite, offset, stride) > 1.0;
    return select(0.0, min(1.0 + stride, MAX_ONE_SIDEDNESS), is_near && (is_turned || is_parallel));
}
