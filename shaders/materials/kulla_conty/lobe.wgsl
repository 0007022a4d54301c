// Kulla and Conty 2017. Cook and Torrance's lobe loses the light that one tiny mirror sends into another. That light
// comes out in the end, so a second lobe gives back just what is missing.

import package::core::chart::in_chart;
import package::core::frame::{PI, frame, is_on};
import package::core::material::Surface;
import package::core::microfacets::f0_of;
import package::core::optional::load_clamped;
import package::generated::ALBEDO_TABLE_SIDE;

// Over √μ across and roughness down: E under the k of rays and under that of a punctual light, and then their means.
@optional var albedo_table: texture_2d<f32>;

// x is E(μ), the share of the light from cos θ = μ that a white lobe reflects, and y is its mean over all directions.
fn lobe_albedo(cosine: f32, roughness: f32, is_punctual: bool) -> vec2f {
    let place = f32(ALBEDO_TABLE_SIDE - 1) * saturate(vec2f(sqrt(max(cosine, 0.0)), roughness));
    let cell = vec2i(place);
    let share = fract(place);
    let smoother = mix(load_clamped(albedo_table, cell), load_clamped(albedo_table, cell + vec2i(1, 0)), share.x);
    let rougher = mix(load_clamped(albedo_table, cell + vec2i(0, 1)), load_clamped(albedo_table, cell + vec2i(1, 1)), share.x);
    let entry = min(mix(smoother, rougher, share.y), vec4f(0.9999));
    return select(entry.xz, entry.yw, is_punctual);
}

// Each further bounce between the mirrors keeps the mean of F, and lets the mean of E out. This is that series' sum.
fn scattering_tint(surface: Surface, mean_albedo: f32) -> vec3f {
    let mean_fresnel = (20.0 * f0_of(surface) + 1.0) / 21.0;
    let tint = mean_fresnel * mean_fresnel * mean_albedo / max(1.0 - mean_fresnel * (1.0 - mean_albedo), vec3f(1e-4));
    return tint * f32(is_on(frame.shading.has_multiple_scattering));
}

fn multiple_scattering(surface: Surface, to_light: vec3f, is_punctual: bool) -> vec3f {
    let light = lobe_albedo(dot(surface.normal, to_light), surface.material.roughness, is_punctual);
    let eye = lobe_albedo(dot(surface.normal, surface.to_eye), surface.material.roughness, is_punctual);
    return scattering_tint(surface, eye.y) * (1.0 - light.x) * (1.0 - eye.x) / (PI * (1.0 - eye.y));
}

// The share of an even light that the second lobe reflects. It is so broad that a wide light sees it as diffuse.
fn multiple_scattering_albedo(surface: Surface) -> vec3f {
    let eye = lobe_albedo(dot(surface.normal, surface.to_eye), surface.material.roughness, false);
    return scattering_tint(surface, eye.y) * (1.0 - eye.x);
}

fn albedo_chart(pixel: vec2i) -> f32 {
    let place = in_chart(pixel);
    return lobe_albedo(place.uv.x, place.uv.y, place.tile >= 2)[place.tile % 2];
}
