// The shadow map's views. A `texel` is one of the map's.

import package::core::frame::frame;
import package::core::spaces::centre_of;
import package::lights::direct::visibility_at;
import package::lights::sun::shadow_map::{any_shadow_depth_at, cascade, cascade_at, choose_cascade};
import package::lights::sun::soft_shadow::{depth_moments, square_radius, summed_moments};

fn choose_cascade_under(texel: vec2i) {
    let square = vec2u(vec2f(texel) >= vec2f(frame.sun.side));
    choose_cascade(square.x + 2u * square.y);
}

fn shadow_distance_at(texel: vec2i) -> f32 {
    choose_cascade_under(texel);
    return any_shadow_depth_at(texel) * cascade.depth_span;
}

fn has_caster(texel: vec2i) -> bool {
    return any_shadow_depth_at(texel) < 1.0;
}

fn cascade_colour_at(pixel: vec2i) -> vec3f {
    const COLOURS = array(vec3f(0.9, 0.62, 0.0), vec3f(0.0, 0.62, 0.45), vec3f(0.34, 0.7, 0.91), vec3f(0.8, 0.47, 0.65));
    let place = cascade_at(pixel);
    return mix(COLOURS[u32(place)], COLOURS[u32(ceil(place))], fract(place)) * (0.5 + 0.5 * visibility_at(pixel));
}

// Black unless the filter is VSSM, which only the sun has.
fn moments_at(texel: vec2i) -> vec3f {
    choose_cascade_under(texel);
    let moments = depth_moments(centre_of(texel), square_radius(8.0));
    let shown = vec3f(moments.x, moments.y + moments.x * moments.x, 8.0 * sqrt(moments.y));
    return select(vec3f(0.0), shown, textureDimensions(summed_moments).x > 1u && frame.lamps.chosen < 0);
}
