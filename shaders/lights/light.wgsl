// What shading may ask of the lights: a direction, an irradiance and a visibility. Nothing outside this folder
// reads the settings or the shadow maps of the sun or of a lamp.

import package::core::brdf::lambert_brdf;
import package::core::frame::frame;
import package::core::material::Material;
import package::lights::lamps::lamp::sample_lamps;
import package::lights::shadow_ray::shadow_ray;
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

// An estimate of cos θ · E · V summed over all lights, from one real shadow ray to the sun and one to a lamp.
fn traced_irradiance(position: vec3f, normal: vec3f, random: vec2f) -> vec3f {
    var total = vec3f(0.0);
    var sampled = sample_sun(normal, random);
    for (var rays_left = min(frame.lamps.count, 1u); true; rays_left--) {
        if any(sampled.irradiance > vec3f(0.0)) && !shadow_ray(position, sampled, true).found {
            total += sampled.irradiance;
        }
        if rays_left == 0u {
            break;
        }
        sampled = sample_lamps(position, normal, random);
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

// What a ray that hits a surface brings back. The camera's highlight does not go along the ray, so a metal is taken
// to be matte, in its own colour.
fn diffuse_radiance(albedo: vec3f, material: Material, irradiance: vec3f) -> vec3f {
    return lambert_brdf(albedo) * irradiance + material.emission;
}
