// Disney's principled BRDF (Burley 2012): a diffuse base with a sheen, a specular lobe that can be stretched, and a
// clear coat. It is made for artists to steer, and does not conserve energy exactly.

import package::core::brdf::lambert_brdf;
import package::core::frame::PI;
import package::core::material::{Surface, diffuse_albedo};
import package::core::microfacets::{Lobes, clamped_cosine, half_vector_of, schlick_fresnel};
import package::core::sampling::from_cylindrical;

fn schlick_weight(cosine: f32) -> f32 {
    return schlick_fresnel(vec3f(0.0), cosine).x;
}

// From white toward the base colour's hue, at the same luminance.
fn tint_toward(albedo: vec3f, share: f32) -> vec3f {
    let luminance = dot(albedo, vec3f(0.3, 0.6, 0.1));
    return mix(vec3f(1.0), select(vec3f(1.0), albedo / luminance, luminance > 0.0), share);
}

fn disney_f0(surface: Surface) -> vec3f {
    let plastic = 0.08 * surface.principled.specular * tint_toward(surface.albedo, surface.principled.specular_tint);
    return mix(plastic, surface.albedo, surface.material.metalness);
}

// A rough surface is brighter at a graze, and a smooth one darker. Subsurface flattens it, as if light came out nearby.
// `cosines` are n·l and n·v, and `difference` is l·h.
fn disney_diffuse(surface: Surface, cosines: vec2f, difference: f32) -> vec3f {
    let slants = vec2f(schlick_weight(cosines.x), schlick_weight(cosines.y));
    let retro = surface.material.roughness * difference * difference;
    let base = mix(vec2f(1.0), vec2f(0.5 + 2.0 * retro), slants);
    let flat = mix(vec2f(1.0), vec2f(retro), slants);
    let subsurface = 1.25 * (flat.x * flat.y * (1.0 / (cosines.x + cosines.y) - 0.5) + 0.5);
    return lambert_brdf(diffuse_albedo(surface.albedo, surface.material)) * mix(base.x * base.y, subsurface, surface.principled.subsurface);
}

// With +X along the tangent, and +Z along the normal.
fn tangent_frame(surface: Surface) -> mat3x3f {
    let bitangent = normalize(cross(surface.normal, surface.principled.tangent));
    return mat3x3f(cross(bitangent, surface.normal), bitangent, surface.normal);
}

// α along the tangent, and across it.
fn disney_alphas(surface: Surface) -> vec2f {
    let aspect = sqrt(1.0 - 0.9 * surface.principled.anisotropy);
    return surface.material.roughness * surface.material.roughness * vec2f(1.0 / aspect, aspect);
}

// D, for a half vector in the tangent frame.
fn anisotropic_ggx(mirror: vec3f, alphas: vec2f) -> f32 {
    let stretched = vec3f(mirror.xy / alphas, mirror.z);
    let spread = dot(stretched, stretched);
    return select(0.0, 1.0 / (PI * alphas.x * alphas.y * spread * spread), mirror.z > 0.0);
}

// In proportion to D · cos θ.
fn sample_anisotropic_ggx(random: vec2f, alphas: vec2f) -> vec3f {
    return normalize(vec3f(alphas, 1.0) * from_cylindrical(sqrt(random.x / (1.0 - random.x)), 1.0, random.y));
}

// Smith's G for one direction, in its exact form for GGX.
fn exact_masking(direction: vec3f, alphas: vec2f) -> f32 {
    let height = max(direction.z, 1e-4);
    return 2.0 * height / (height + length(vec3f(direction.xy * alphas, height)));
}

fn coat_alpha(surface: Surface) -> f32 {
    return mix(0.1, 0.001, surface.principled.coat_gloss);
}

// The coat's D: generalised Trowbridge-Reitz with the power 1, whose tail is longer than GGX's.
fn gtr1_distribution(mirror: vec3f, alpha: f32) -> f32 {
    let squared = alpha * alpha;
    let spread = dot(mirror.xy, mirror.xy) + squared * mirror.z * mirror.z;
    return select(0.0, (squared - 1.0) / (PI * log(squared) * spread), mirror.z > 0.0);
}

// In proportion to D · cos θ.
fn sample_gtr1(random: vec2f, alpha: f32) -> vec3f {
    let squared = alpha * alpha;
    let sine_squared = saturate((pow(squared, 1.0 - random.x) - squared) / (1.0 - squared));
    return from_cylindrical(sqrt(sine_squared), sqrt(1.0 - sine_squared), random.y);
}

fn disney_brdf(surface: Surface, to_light: vec3f) -> Lobes {
    let to_local = transpose(tangent_frame(surface));
    let light = to_local * to_light;
    let eye = to_local * surface.to_eye;
    let mirror = half_vector_of(light, eye);
    let difference = dot(light, mirror);
    let cosines = vec2f(clamped_cosine(surface.normal, to_light), clamped_cosine(surface.normal, surface.to_eye));
    let foreshortening = 4.0 * cosines.x * cosines.y;

    let alphas = disney_alphas(surface);
    let d = anisotropic_ggx(mirror, alphas);
    let g = exact_masking(light, alphas) * exact_masking(eye, alphas);
    let f = schlick_fresnel(disney_f0(surface), difference);

    let sheen_colour = surface.principled.sheen * tint_toward(surface.albedo, surface.principled.sheen_tint);
    let sheen = schlick_weight(difference) * diffuse_albedo(sheen_colour, surface.material);

    let coat_masking = exact_masking(light, vec2f(0.25)) * exact_masking(eye, vec2f(0.25));
    let coat_lobe = gtr1_distribution(mirror, coat_alpha(surface)) * coat_masking * schlick_fresnel(vec3f(0.04), difference);
    let coat = 0.25 * surface.material.coat * coat_lobe / foreshortening;
    return Lobes(disney_diffuse(surface, cosines, difference) + sheen, d * g * f / foreshortening + coat, d, g, f, sheen, vec3f(), coat);
}
