// What the lamps' pass has left. Without lamps, all of it is 0.

import package::core::optional::load_clamped;

@optional var lamp_irradiance_texture: texture_2d<f32>;
@optional var lamp_glow_texture: texture_2d<f32>;
@optional var lamp_diffuse_texture: texture_2d<f32>;
@optional var lamp_specular_texture: texture_2d<f32>;

// cos θ · E · V, summed over the lamps.
fn lamp_irradiance_at(pixel: vec2i) -> vec3f {
    return load_clamped(lamp_irradiance_texture, pixel).rgb;
}

// The camera sees it. Rays do not bring it back, since it is in the direct light already.
fn lamp_glow_at(pixel: vec2i) -> vec3f {
    return load_clamped(lamp_glow_texture, pixel).rgb;
}

fn lamp_diffuse_at(pixel: vec2i) -> vec3f {
    return load_clamped(lamp_diffuse_texture, pixel).rgb;
}

fn lamp_specular_at(pixel: vec2i) -> vec3f {
    return load_clamped(lamp_specular_texture, pixel).rgb;
}

fn lamp_light_at(pixel: vec2i) -> vec3f {
    return lamp_diffuse_at(pixel) + lamp_specular_at(pixel);
}
