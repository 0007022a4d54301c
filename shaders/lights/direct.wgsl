// Each pixel's direct light, and its terms.

import package::core::frame::frame;
import package::core::gbuffer::{albedo_at, normal_at, position_at};
import package::core::material::{material_at, surface_at};
import package::core::microfacets::Lobes;
import package::lights::environment::sky::sky_irradiance_at;
import package::lights::lamps::result::lamp_irradiance_at;
import package::lights::light::{Light, diffuse_radiance, light_at, light_cosine};
import package::materials::shading_model::surface_brdf;

var visibility_texture: texture_2d<f32>;
var direct_texture: texture_2d<f32>;
var radiance_texture: texture_2d<f32>;

// The share of the sun that reaches the surface.
fn visibility_at(pixel: vec2i) -> f32 {
    return textureLoad(visibility_texture, pixel, 0).r;
}

// The direct light that the surface reflects toward the camera.
fn direct_at(pixel: vec2i) -> vec3f {
    return textureLoad(direct_texture, pixel, 0).rgb;
}

// What a ray that hits this pixel brings back: its direct light, and any earlier bounces.
fn radiance_at(pixel: vec2i) -> vec3f {
    return textureLoad(radiance_texture, pixel, 0).rgb;
}

fn light_at_pixel(pixel: vec2i) -> Light {
    return light_at(position_at(pixel));
}

fn direct_lobes(pixel: vec2i) -> Lobes {
    return surface_brdf(surface_at(pixel), light_at_pixel(pixel).direction, true);
}

// The sun's cos θ · E · V
fn incident_light_at(pixel: vec2i) -> vec3f {
    let light = light_at_pixel(pixel);
    return light_cosine(light, normal_at(pixel)) * light.irradiance * visibility_at(pixel);
}

fn diffuse_radiance_at(pixel: vec2i) -> vec3f {
    let sky = f32(frame.environment.bounces) * sky_irradiance_at(pixel);
    return diffuse_radiance(albedo_at(pixel), material_at(pixel), incident_light_at(pixel) + lamp_irradiance_at(pixel) + sky);
}
