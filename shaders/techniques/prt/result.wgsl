// What precomputed transfer has left for the picture and its views.

import package::core::frame::brightness;
import package::core::material::surface_at;
import package::core::optional::load_clamped;
import package::core::spaces::index_of;
import package::lights::environment::environment::ambient_albedo;

// Both hold what a white matte surface would reflect.
@optional var transfer_texture: texture_2d<f32>;
@optional var<storage, read_write> true_sky_light: array<vec4f>;

@optional var transfer_coefficients: texture_2d<f32>;

fn transferred_at(pixel: vec2i) -> vec3f {
    return ambient_albedo(surface_at(pixel)) * load_clamped(transfer_texture, pixel).rgb;
}

fn true_transfer_at(pixel: vec2i) -> vec3f {
    return ambient_albedo(surface_at(pixel)) * true_sky_light[min(u32(index_of(pixel)), arrayLength(&true_sky_light) - 1u)].rgb;
}

fn transfer_error_at(pixel: vec2i) -> vec3f {
    return transferred_at(pixel) - true_transfer_at(pixel);
}

fn coefficient_at(texel: vec2i) -> f32 {
    return brightness(load_clamped(transfer_coefficients, texel).rgb);
}

fn has_coefficient(texel: vec2i) -> bool {
    return load_clamped(transfer_coefficients, texel).a > 0.0;
}
