// The direct and the bounce light that are on show: a student's while their shader is open, and otherwise ours.

import package::bounce::mean::bounce_at;
import package::core::frame::{frame, is_on};
import package::core::spaces::index_of;

var shown_direct: texture_2d<f32>;
@optional var<storage, read_write> custom_bounce: array<vec4f>;

fn shown_direct_at(pixel: vec2i) -> vec3f {
    return textureLoad(shown_direct, pixel, 0).rgb;
}

fn indirect_at(pixel: vec2i) -> vec3f {
    let is_theirs = is_on(frame.rays.is_custom);
    return select(bounce_at(pixel), custom_bounce[select(0, index_of(pixel), is_theirs)].rgb, is_theirs);
}
