// Drawing rays for a shiny surface: some from its matte part, and the rest from its lobes.

import package::core::frame::{frame, is_on};
import package::core::material::Surface;
import package::core::microfacets::{clamped_cosine, ggx_distribution, half_vector_of, sample_ggx};
import package::core::sampling::{DirectionSample, cosine_pdf, sample_direction, uniform_pdf, world_from_local};
import package::generated::{MODEL_DISNEY, SAMPLING_COSINE, SAMPLING_UNIFORM};
import package::materials::disney::brdf::{
    anisotropic_ggx, coat_alpha, disney_alphas, gtr1_distribution, sample_anisotropic_ggx, sample_gtr1, tangent_frame
};

// A mirror's normal, of the coat or of the base, in proportion to D · cos θ.
fn sample_microfacet(surface: Surface, random: vec2f, is_coat: bool) -> vec3f {
    if frame.shading.model == MODEL_DISNEY {
        let base = sample_anisotropic_ggx(random, disney_alphas(surface));
        return tangent_frame(surface) * select(base, sample_gtr1(random, coat_alpha(surface)), is_coat);
    }
    return world_from_local(surface.normal) * sample_ggx(random, select(surface.material.roughness, surface.material.coat_roughness, is_coat));
}

// D of the coat, and of the base.
fn microfacet_densities(surface: Surface, mirror: vec3f) -> vec2f {
    if frame.shading.model == MODEL_DISNEY {
        let local = mirror * tangent_frame(surface);
        return vec2f(gtr1_distribution(local, coat_alpha(surface)), anisotropic_ggx(local, disney_alphas(surface)));
    }
    let material = surface.material;
    return vec2f(ggx_distribution(surface.normal, mirror, material.coat_roughness), ggx_distribution(surface.normal, mirror, material.roughness));
}

// Of the direction that such a mirror reflects the eye into: for the coat, and for the base.
fn ggx_pdf(surface: Surface, direction: vec3f) -> vec2f {
    let half_vector = half_vector_of(direction, surface.to_eye);
    // A mirror reflects alike from either side.
    let upright = faceForward(half_vector, -surface.normal, half_vector);
    return microfacet_densities(surface, upright) * dot(surface.normal, upright) / (4.0 * clamped_cosine(half_vector, surface.to_eye));
}

// The chances of the coat's lobe, the base's, and the matte part. Kulla and Conty's lobe is nearly matte.
fn lobe_chances(surface: Surface) -> vec3f {
    let material = surface.material;
    let scattered = f32(is_on(frame.shading.has_multiple_scattering)) * material.metalness * material.roughness;
    let weights = vec3f(0.3 * material.coat, 0.3 + 0.7 * material.metalness, 1.0 - material.metalness + scattered);
    return weights / (weights.x + weights.y + weights.z);
}

// Any of the three could have drawn a direction, so its pdf is their mix. A ray that would go
// into the surface is folded back out, which is a second way to draw it.
fn glossy_pdf(surface: Surface, direction: vec3f) -> f32 {
    return dot(lobe_chances(surface), vec3f(
        ggx_pdf(surface, direction) + ggx_pdf(surface, reflect(direction, surface.normal)),
        select(cosine_pdf(dot(direction, surface.normal)), uniform_pdf(), frame.rays.sampling == SAMPLING_UNIFORM),
    ));
}

fn sample_glossy(surface: Surface, random: vec2f) -> DirectionSample {
    // The first number chooses a lobe, and what is left of it serves again.
    let chances = lobe_chances(surface);
    let lobe = i32(random.x >= chances.x) + i32(random.x >= chances.x + chances.y && chances.z > 0.0);
    let starts = vec3f(0.0, chances.x, chances.x + chances.y);
    let again = vec2f(min((random.x - starts[lobe]) / chances[lobe], 0.999999), random.y);
    let matte = select(SAMPLING_COSINE, SAMPLING_UNIFORM, frame.rays.sampling == SAMPLING_UNIFORM);
    var direction = sample_direction(matte, surface.normal, -surface.to_eye, again).direction;
    if lobe < 2 {
        direction = reflect(-surface.to_eye, sample_microfacet(surface, again, lobe == 0));
        direction = select(direction, reflect(direction, surface.normal), dot(direction, surface.normal) < 0.0);
    }
    return DirectionSample(direction, dot(direction, surface.normal), max(glossy_pdf(surface, direction), 1e-6));
}
