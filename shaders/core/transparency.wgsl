// What a surface lets through. Alpha says how much of it is there at all, and the part that is there may be glass.
// Glass is a thin sheet, as in glTF's KHR_materials_transmission: light goes straight through it.

import package::core::frame::brightness;
import package::generated::DRAWN_OPACITY;

struct Transparency {
    alpha_cutoff: f32, // of a mask
    is_blended: bool,
    transmission: f32,
}

// The share of the surface that is there.
fn coverage_of(transparency: Transparency, alpha: f32) -> f32 {
    return select(f32(alpha >= transparency.alpha_cutoff), alpha, transparency.is_blended);
}

// The share of the light that glass mirrors, by Schlick's formula.
fn glass_reflectance(cosine: f32) -> f32 {
    let slant = 1.0 - saturate(cosine);
    return 0.04 + 0.96 * slant * slant * slant * slant * slant;
}

// The share of the light that goes straight on, given the base colour and the cosine that it arrives at.
fn transmittance_of(transparency: Transparency, colour: vec4f, cosine: f32) -> vec3f {
    let through_glass = transparency.transmission * colour.rgb * (1.0 - glass_reflectance(cosine));
    return mix(vec3f(1.0), through_glass, coverage_of(transparency, colour.a));
}

fn opacity_of(transparency: Transparency, colour: vec4f) -> f32 {
    return 1.0 - brightness(transmittance_of(transparency, colour, 1.0));
}

// A GBuffer holds one surface for each pixel, so it looks through those that stop less than half of the light.
fn is_drawn(opacity: f32) -> bool {
    return opacity >= DRAWN_OPACITY;
}

// A shadow map holds one depth for each texel, so a surface takes as many of every four texels as its opacity says.
// PCF's tent averages that pattern away exactly.
fn casts_shadow_in(opacity: f32, texel: vec2f) -> bool {
    let odd = vec2u(texel) & vec2u(1u);
    return opacity > (f32(2u * (odd.x ^ odd.y) + odd.y) + 0.5) / 4.0;
}
