// Microfacet reflection (Cook and Torrance 1982, with the GGX distribution of Walter et al. 2007). A shiny surface
// is a crowd of tiny mirrors. Those that face the half vector h, midway between the light and the eye, reflect the
// one into the other.

import package::core::brdf::lambert_brdf;
import package::core::frame::PI;
import package::core::material::{Surface, diffuse_albedo};
import package::core::sampling::from_cylindrical;

// A BRDF's value, in its two parts, and the factors of the second.
struct Lobes {
    diffuse: vec3f,
    specular: vec3f,
    distribution: f32,
    masking: f32,
    fresnel: vec3f,
    sheen: vec3f, // which `diffuse` includes
    multiple: vec3f, // Kulla and Conty's lobe and the clear coat's, which `specular` includes
    coat: vec3f,
}

fn two_lobes(diffuse: vec3f, specular: vec3f, distribution: f32, masking: f32, fresnel: vec3f) -> Lobes {
    return Lobes(diffuse, specular, distribution, masking, fresnel, vec3f(), vec3f(), vec3f());
}

// D: how densely the mirrors face h. It is written with the sine, which keeps its digits near the peak.
fn ggx_distribution(normal: vec3f, half_vector: vec3f, roughness: f32) -> f32 {
    let alpha = roughness * roughness;
    let sine = cross(normal, half_vector);
    let cosine = dot(normal, half_vector);
    let spread = dot(sine, sine) + alpha * alpha * cosine * cosine;
    return select(0.0, alpha * alpha / (PI * spread * spread), cosine > 0.0);
}

// A mirror's normal around +Z, in proportion to D · cos θ.
fn sample_ggx(random: vec2f, roughness: f32) -> vec3f {
    let tangent = roughness * roughness * sqrt(random.x / (1.0 - random.x));
    return normalize(from_cylindrical(tangent, 1.0, random.y));
}

// Karis's k for G. A punctual light gets a larger one, which keeps its highlight from blazing at a graze.
fn masking_k(roughness: f32, is_punctual: bool) -> f32 {
    return select(roughness * roughness / 2.0, (roughness + 1.0) * (roughness + 1.0) / 8.0, is_punctual);
}

// G: the share of them that is neither hidden from the eye nor shadowed from the light.
fn smith_masking(to_light_cosine: f32, to_eye_cosine: f32, k: f32) -> f32 {
    let cosines = vec2f(to_light_cosine, to_eye_cosine);
    let seen = cosines / (cosines * (1.0 - k) + k);
    return seen.x * seen.y;
}

// F: the share of the light that a mirror reflects, from F0 head on to all of it at a graze.
fn schlick_fresnel(f0: vec3f, cosine: f32) -> vec3f {
    let slant = 1.0 - saturate(cosine);
    return f0 + (1.0 - f0) * slant * slant * slant * slant * slant;
}

fn f0_of(surface: Surface) -> vec3f {
    return mix(vec3f(0.04), surface.albedo, surface.material.metalness);
}

fn clamped_cosine(normal: vec3f, direction: vec3f) -> f32 {
    return max(dot(normal, direction), 1e-4);
}

fn half_vector_of(a: vec3f, b: vec3f) -> vec3f {
    return (a + b) / max(length(a + b), 1e-6);
}

// D · G · F / (4 (n·l)(n·v)), and diffuse light from what the mirrors let through.
fn cook_torrance(surface: Surface, to_light: vec3f, roughness: f32, f0: vec3f, is_punctual: bool) -> Lobes {
    let half_vector = half_vector_of(to_light, surface.to_eye);
    let cosines = vec2f(clamped_cosine(surface.normal, to_light), clamped_cosine(surface.normal, surface.to_eye));
    let d = ggx_distribution(surface.normal, half_vector, roughness);
    let g = smith_masking(cosines.x, cosines.y, masking_k(roughness, is_punctual));
    let f = schlick_fresnel(f0, dot(half_vector, surface.to_eye));
    let diffuse = (1.0 - f) * lambert_brdf(diffuse_albedo(surface.albedo, surface.material));
    return two_lobes(diffuse, d * g * f / (4.0 * cosines.x * cosines.y), d, g, f);
}

// A power of n·h, scaled so that a narrower highlight is brighter. It has no G, and F never changes.
fn blinn_phong(surface: Surface, to_light: vec3f) -> Lobes {
    let alpha = surface.material.roughness * surface.material.roughness;
    let shininess = 2.0 / (alpha * alpha) - 2.0;
    let cosine = min(clamped_cosine(surface.normal, half_vector_of(to_light, surface.to_eye)), 1.0);
    let lobe = (shininess + 8.0) / (8.0 * PI) * pow(cosine, shininess);
    let f0 = f0_of(surface);
    return two_lobes(lambert_brdf(diffuse_albedo(surface.albedo, surface.material)), f0 * lobe, lobe, 1.0, f0);
}
