// The terms of the picture that need no marched ray.

import package::composite::plan::has_term;
import package::core::frame::frame;
import package::core::material::{material_at, surface_at};
import package::generated::{
    TERM_BAKED, TERM_COUNT, TERM_EMISSION, TERM_ENVIRONMENT_DIFFUSE, TERM_ENVIRONMENT_SPECULAR, TERM_SSDO,
    TERM_TRANSFER
};
import package::lights::environment::environment::{ambient_albedo, diffuse_environment, specular_environment};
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

// Occlusion scales these, and never the direct light or the rays, which find their own.
fn ambient_terms(pixel: vec2i) -> AmbientTerms {
    let surface = surface_at(pixel);
    let albedo = ambient_albedo(surface);
    var open = surface.material.occlusion;
    open *= ssao_at(pixel);

    var terms: AmbientTerms;
    terms.light[TERM_EMISSION] = emission_at(pixel);
    if has_term(TERM_ENVIRONMENT_DIFFUSE) {
        terms.light[TERM_ENVIRONMENT_DIFFUSE] = open * albedo * diffuse_environment(surface.normal, frame.environment.bands);
    }
    if has_term(TERM_TRANSFER) {
        terms.light[TERM_TRANSFER] = transferred_at(pixel);
    }
    if has_term(TERM_SSDO) {
        terms.light[TERM_SSDO] = surface.material.occlusion * ssdo_at(pixel);
    }
    if has_term(TERM_ENVIRONMENT_SPECULAR) {
        terms.light[TERM_ENVIRONMENT_SPECULAR] = open * specular_environment(surface);
    }
    if has_term(TERM_BAKED) {
        terms.light[TERM_BAKED] = baked_term_at(pixel);
        terms.has_direct = baked_light(pixel).has_direct;
    }
    return terms;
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
