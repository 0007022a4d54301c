// The terms of the picture that need no marched ray.

import package::composite::plan::has_term;
import package::core::frame::{PI, frame, is_on};
import package::core::material::{material_at, surface_at};
import package::generated::{
    TERM_BAKED, TERM_COUNT, TERM_EMISSION, TERM_ENVIRONMENT_DIFFUSE, TERM_ENVIRONMENT_SPECULAR, TERM_SSDO,
    TERM_TRANSFER
};
import package::lights::environment::environment::{ambient_albedo, diffuse_environment, specular_environment};
import package::lights::environment::sky::{sky_irradiance_at, sky_specular_at};
import package::lights::lamps::result::lamp_glow_at;
import package::techniques::baked::baked::baked_light;
import package::techniques::prt::result::transferred_at;
import package::techniques::ssao::result::{ssao_at, ssdo_at};

struct AmbientTerms {
    light: array<vec3f, TERM_COUNT>,
    has_direct: bool, // in the baked term
}

fn emission_at(pixel: vec2i) -> vec3f {
    return material_at(pixel).emission + lamp_glow_at(pixel);
}

// SSAO and an occlusion map scale only the light that has found no occlusion of its own.
fn sky_terms(pixel: vec2i) -> AmbientTerms {
    let surface = surface_at(pixel);
    let open = surface.material.occlusion * ssao_at(pixel);
    let is_traced = is_on(frame.environment.is_occluded);

    var terms: AmbientTerms;
    if has_term(TERM_ENVIRONMENT_DIFFUSE) {
        let unoccluded = diffuse_environment(surface.normal, frame.environment.bands);
        terms.light[TERM_ENVIRONMENT_DIFFUSE] = ambient_albedo(surface) * select(open * unoccluded, sky_irradiance_at(pixel) / PI, is_traced);
    }
    if has_term(TERM_TRANSFER) {
        terms.light[TERM_TRANSFER] = transferred_at(pixel);
    }
    if has_term(TERM_ENVIRONMENT_SPECULAR) {
        terms.light[TERM_ENVIRONMENT_SPECULAR] = select(open * specular_environment(surface), sky_specular_at(pixel), is_traced);
    }
    return terms;
}

fn ambient_terms(pixel: vec2i) -> AmbientTerms {
    var terms = sky_terms(pixel);
    terms.light[TERM_EMISSION] = emission_at(pixel);
    if has_term(TERM_SSDO) {
        terms.light[TERM_SSDO] = material_at(pixel).occlusion * ssdo_at(pixel);
    }
    if has_term(TERM_BAKED) {
        terms.light[TERM_BAKED] = baked_term_at(pixel);
        terms.has_direct = baked_light(pixel).has_direct;
    }
    return terms;
}

// The environment's light, as far as terms of its own bring it.
fn sky_light_at(pixel: vec2i) -> vec3f {
    return total_of(sky_terms(pixel).light);
}

fn total_of(terms: array<vec3f, TERM_COUNT>) -> vec3f {
    var total = vec3f(0.0);
    for (var term = 0u; term < TERM_COUNT; term++) {
        total += terms[term];
    }
    return total;
}

fn baked_term_at(pixel: vec2i) -> vec3f {
    let surface = surface_at(pixel);
    let baked = baked_light(pixel);
    let open = select(surface.material.occlusion * ssao_at(pixel), 1.0, baked.has_direct);
    return f32(has_term(TERM_BAKED)) * open * ambient_albedo(surface) * baked.light;
}
