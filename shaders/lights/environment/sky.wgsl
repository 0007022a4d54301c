// The sky's light on each pixel, as real rays have found it. It is 0 while the sky is not occluded.

import package::core::material::{Surface, surface_at};
import package::core::microfacets::f0_of;
import package::core::optional::load_clamped;

@optional var sky_irradiance_texture: texture_2d<f32>;
@optional var sky_specular_texture: texture_2d<f32>;

fn sky_irradiance_at(pixel: vec2i) -> vec3f {
    return load_clamped(sky_irradiance_texture, pixel).rgb;
}

// A reflection is filtered without this, so that a metal's texture stays sharp.
fn specular_tint(surface: Surface) -> vec3f {
    return max(f0_of(surface), vec3f(0.04));
}

fn sky_specular_at(pixel: vec2i) -> vec3f {
    return specular_tint(surface_at(pixel)) * load_clamped(sky_specular_texture, pixel).rgb;
}
