// What shading may ask of the lights: a direction, an irradiance and a visibility. Nothing outside this folder
// reads the settings or the shadow maps of the sun or of a lamp.

import package::core::brdf::lambert_brdf;
import package::core::frame::frame;
import package::core::material::Material;
import package::core::ray::PLAIN_RAYS;
import package::lights::environment::sky_sampling::sample_sky;
import package::lights::lamps::lamp::sample_lamps;
import package::lights::light_sample::LightSample;
import package::lights::shadow_ray::traced_visibility;
import package::lights::sun::sun::{sample_sun, sun_irradiance, to_sun};
import package::lights::sun::visibility::sun_visibility;

// A light as one point of the scene sees it.
struct Light {
    direction: vec3f, // toward the light
    irradiance: vec3f, // E, on a surface that faces it
}

// The homework's one light. Lamps have a pass of their own, whose result is in lamps/result.wgsl.
fn light_at(position: vec3f) -> Light {
    return Light(to_sun(), sun_irradiance());
}

// V, from the light's shadow map.
fn mapped_visibility(pixel: vec2i) -> f32 {
    return sun_visibility(pixel);
}

// A shaded point casts one shadow ray to each kind of light.
const LIGHT_SUN = 0u;
const LIGHT_LAMPS = 1u;
const LIGHT_SKY = 2u;

// A bit for each kind that gives any light, so that the others cost no ray.
fn kinds_of_light(has_sky: bool) -> u32 {
    return (u32(any(sun_irradiance() > vec3f(0.0))) << LIGHT_SUN) | (u32(frame.lamps.count > 0u) << LIGHT_LAMPS) | (u32(has_sky) << LIGHT_SKY);
}

fn sample_light(kind: u32, position: vec3f, normal: vec3f, random: vec2f) -> LightSample {
    if kind == LIGHT_LAMPS {
        return sample_lamps(position, normal, random);
    }
    if kind == LIGHT_SKY && !PLAIN_RAYS {
        return sample_sky(normal, random);
    }
    return sample_sun(normal, random);
}

// An estimate of cos θ · E · V summed over the sun and the lamps, from real shadow rays.
fn traced_irradiance(position: vec3f, normal: vec3f, random: vec2f) -> vec3f {
    var total = vec3f(0.0);
    for (var kinds = kinds_of_light(false); kinds != 0u; kinds &= kinds - 1u) {
        let sampled = sample_light(firstTrailingBit(kinds), position, normal, random);
        total += sampled.irradiance * traced_visibility(position, sampled);
    }
    return total;
}

// A slanted surface spreads the same light over more area.
fn light_cosine(light: Light, normal: vec3f) -> f32 {
    return max(dot(normal, light.direction), 0.0);
}

// L = ρ/π · cos θ · E · V
fn reflected_light(albedo: vec3f, normal: vec3f, light: Light, visibility: f32) -> vec3f {
    return lambert_brdf(albedo) * light_cosine(light, normal) * light.irradiance * visibility;
}

// What a marched ray that hits a pixel brings back. The pixel has one colour for rays from all sides, so a metal is
// taken to be matte, in its own colour.
fn diffuse_radiance(albedo: vec3f, material: Material, irradiance: vec3f) -> vec3f {
    return lambert_brdf(albedo) * irradiance + material.emission;
}
