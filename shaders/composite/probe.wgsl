// Records one pixel's terms, its BRDF in the plane of its normal and the eye, and the fog's curve.

import package::composite::ambient::{ambient_terms, total_of};
import package::composite::plan::has_term;
import package::core::frame::{PI, brightness, frame, is_on};
import package::core::gbuffer::depth_at;
import package::core::material::surface_at;
import package::core::microfacets::surface_brdf;
import package::core::probe::probe;
import package::core::sampling::world_from_local;
import package::generated::{
    CURVE_POINTS, SumRecord, TERM_BOUNCE, TERM_DIRECT_DIFFUSE, TERM_DIRECT_SPECULAR, TERM_FOG, TERM_LAMP_DIFFUSE,
    TERM_LAMP_SPECULAR
};
import package::lights::direct::{direct_lobes, incident_light_at};
import package::lights::lamps::result::{lamp_diffuse_at, lamp_specular_at};
import package::techniques::denoise::result::denoised_at;
import package::techniques::fog::fog::fog_factor;
import package::techniques::ssgi::shown::shown_direct_at;

var<storage, read_write> sum: SumRecord;

@compute @workgroup_size(CURVE_POINTS)
fn main(@builtin(local_invocation_index) point: u32) {
    let pixel = probe.pixel;
    let surface = surface_at(pixel);
    let eye_angle = acos(saturate(dot(surface.normal, surface.to_eye)));
    let away = -surface.to_eye + dot(surface.normal, surface.to_eye) * surface.normal;
    let tangent = select(world_from_local(surface.normal)[0], normalize(away), length(away) > 1e-4);
    // The points crowd around the mirror direction, where a lobe may be very narrow.
    let share = 2.0 * f32(point) / f32(CURVE_POINTS - 1u) - 1.0;
    let angle = eye_angle + share * abs(share) * (0.495 * PI - sign(share) * eye_angle);
    let lobes = surface_brdf(surface, cos(angle) * surface.normal + sin(angle) * tangent, true);
    sum.brdf[point] = vec3f(angle, brightness(lobes.diffuse), brightness(lobes.diffuse + lobes.specular));
    let far = max(1.2 * depth_at(pixel), length(frame.camera.scene_max - frame.camera.scene_min)) * f32(point) / f32(CURVE_POINTS - 1u);
    sum.fog[point] = vec2f(far, fog_factor(far));
    if point > 0u {
        return;
    }

    let ambient = ambient_terms(pixel);
    var terms = ambient.light;
    if has_term(TERM_DIRECT_DIFFUSE) && !ambient.has_direct {
        let diffuse = direct_lobes(pixel).diffuse * incident_light_at(pixel);
        terms[TERM_DIRECT_DIFFUSE] = select(diffuse, shown_direct_at(pixel), is_on(frame.march.is_custom));
        terms[TERM_DIRECT_SPECULAR] = direct_lobes(pixel).specular * incident_light_at(pixel);
        terms[TERM_LAMP_DIFFUSE] = lamp_diffuse_at(pixel);
        terms[TERM_LAMP_SPECULAR] = lamp_specular_at(pixel);
    }
    terms[TERM_BOUNCE] = f32(has_term(TERM_BOUNCE)) * denoised_at(pixel);
    sum.fog_factor = fog_factor(depth_at(pixel));
    terms[TERM_FOG] = (1.0 - sum.fog_factor) * (frame.fog.colour - total_of(terms));
    sum.terms = terms;
    sum.material = surface.material.index;
    sum.roughness = surface.material.roughness;
    sum.metalness = surface.material.metalness;
    sum.depth = depth_at(pixel);
    sum.eye_angle = eye_angle;
}
