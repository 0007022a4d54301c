// The light whose shadows are on show: the sun, or the lamp that `lamps.chosen` names.

import package::core::frame::frame;
import package::core::spaces::index_of;
import package::lights::direct::visibility_at;
import package::lights::lamps::lamp::{lamps, sample_lamp};
import package::lights::lamps::shadow_map::{lamp_depth_at, lamp_receiver_at, lamp_shadow_maps, lamp_visibility};
import package::lights::light_sample::LightSample;
import package::lights::sun::shadow_map::{cascade_at, choose_cascade, sun_receiver};
import package::lights::sun::sun::{sample_sun, sun_cosine};
import package::lights::sun::views::{has_caster, shadow_distance_at};

// For each pixel, the mean of its shadow rays.
@optional var<storage, read_write> true_visibilities: array<f32>;

fn is_a_lamp_chosen() -> bool {
    return frame.lamps.chosen >= 0;
}

fn chosen_lamp() -> u32 {
    return u32(max(frame.lamps.chosen, 0));
}

fn chosen_visibility_at(pixel: vec2i) -> f32 {
    if is_a_lamp_chosen() {
        return lamp_visibility(chosen_lamp(), pixel);
    }
    return visibility_at(pixel);
}

fn true_visibility_at(pixel: vec2i) -> f32 {
    return true_visibilities[index_of(pixel)];
}

fn visibility_error_at(pixel: vec2i) -> f32 {
    return chosen_visibility_at(pixel) - true_visibility_at(pixel);
}

// A point of it, with an irradiance of 1 if the surface faces it. The ray is as long as it is with shadows on.
fn sample_chosen(position: vec3f, normal: vec3f, random: vec2f) -> LightSample {
    var sampled = sample_sun(normal, random);
    var cosine = sun_cosine(normal);
    sampled.distance = 1e30;
    if is_a_lamp_chosen() {
        sampled = sample_lamp(chosen_lamp(), position, normal, random);
        cosine = dot(normal, sampled.direction);
    }
    sampled.irradiance = vec3f(f32(cosine > 0.0));
    return sampled;
}

// Where a pixel is looked up in its shadow map.
fn shadow_texel(pixel: vec2i) -> vec2f {
    if is_a_lamp_chosen() {
        let receiver = lamp_receiver_at(lamps[chosen_lamp()].view, pixel);
        return receiver.face_corner + receiver.texel;
    }
    choose_cascade(u32(cascade_at(pixel)));
    return sun_receiver(pixel).texel;
}

fn chosen_map_at(texel: vec2i) -> f32 {
    if is_a_lamp_chosen() {
        return lamp_depth_at(lamp_shadow_maps, lamps[chosen_lamp()].view, texel);
    }
    return shadow_distance_at(texel);
}

fn chosen_map_has_caster(texel: vec2i) -> bool {
    if is_a_lamp_chosen() {
        return lamps[chosen_lamp()].view.faces > 0u && chosen_map_at(texel) < lamps[chosen_lamp()].view.far;
    }
    return has_caster(texel);
}
