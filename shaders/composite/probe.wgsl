// Records one pixel's terms, and the fog's curve. It takes three dispatches, since one may read only 16 textures.

import package::bounce::shown::{indirect_at, shown_direct_at};
import package::composite::ambient::{ambient_terms, total_of};
import package::composite::plan::has_term;
import package::core::frame::{frame, is_on};
import package::core::gbuffer::depth_at;
import package::core::material::surface_at;
import package::core::probe::probe;
import package::generated::{
    CURVE_POINTS, SumRecord, TERM_BOUNCE, TERM_DIRECT_DIFFUSE, TERM_DIRECT_SPECULAR, TERM_FOG, TERM_LAMP_DIFFUSE,
    TERM_LAMP_SPECULAR, TERM_STYLE
};
import package::lights::direct::{direct_lobes, incident_light_at};
import package::lights::environment::environment::ambient_albedo;
import package::lights::environment::sky::specular_tint;
import package::lights::lamps::result::{lamp_diffuse_at, lamp_specular_at};
import package::techniques::denoise::result::denoised_at;
import package::techniques::fog::fog::fog_factor;
import package::techniques::toon::result::stylised;

var<storage, read_write> sum: SumRecord;

@compute @workgroup_size(1)
fn record_ambient() {
    let ambient = ambient_terms(probe.pixel);
    sum.terms = ambient.light;
    sum.has_live_direct = u32(has_term(TERM_DIRECT_DIFFUSE) && !ambient.has_direct);
}

@compute @workgroup_size(1)
fn record_direct() {
    let pixel = probe.pixel;
    if is_on(sum.has_live_direct) {
        let diffuse = direct_lobes(pixel).diffuse * incident_light_at(pixel);
        sum.terms[TERM_DIRECT_DIFFUSE] = select(diffuse, shown_direct_at(pixel), is_on(frame.rays.is_custom));
        sum.terms[TERM_DIRECT_SPECULAR] = direct_lobes(pixel).specular * incident_light_at(pixel);
        sum.terms[TERM_LAMP_DIFFUSE] = lamp_diffuse_at(pixel);
        sum.terms[TERM_LAMP_SPECULAR] = lamp_specular_at(pixel);
    }
    let surface = surface_at(pixel);
    sum.sun_brdf = array(direct_lobes(pixel).diffuse, direct_lobes(pixel).specular);
    sum.sky_tints = array(ambient_albedo(surface), specular_tint(surface));
    sum.material = surface.material.index;
    sum.roughness = surface.material.roughness;
    sum.metalness = surface.material.metalness;
    sum.eye_angle = acos(saturate(dot(surface.normal, surface.to_eye)));
}

@compute @workgroup_size(CURVE_POINTS)
fn record_rest(@builtin(local_invocation_index) point: u32) {
    let pixel = probe.pixel;
    let far = max(1.2 * depth_at(pixel), length(frame.camera.scene_max - frame.camera.scene_min)) * f32(point) / f32(CURVE_POINTS - 1u);
    sum.fog[point] = vec2f(far, fog_factor(far));
    if point > 0u {
        return;
    }
    sum.rays_mean = indirect_at(pixel);
    var terms = sum.terms;
    terms[TERM_BOUNCE] = f32(has_term(TERM_BOUNCE)) * denoised_at(pixel);
    let direct = terms[TERM_DIRECT_DIFFUSE] + terms[TERM_LAMP_DIFFUSE];
    let styled = stylised(direct, is_on(sum.has_live_direct), total_of(terms) - direct, pixel);
    terms[TERM_STYLE] = f32(has_term(TERM_STYLE)) * (styled - total_of(terms));
    sum.depth = depth_at(pixel);
    sum.fog_factor = fog_factor(sum.depth);
    terms[TERM_FOG] = (1.0 - sum.fog_factor) * (frame.fog.colour - total_of(terms));
    sum.terms = terms;
}
