// Records one pixel's BRDF, lobe by lobe: in the plane of its normal and the eye, and summed over all directions.

import package::core::frame::{PI, brightness};
import package::core::material::{Surface, surface_at};
import package::core::probe::probe;
import package::core::sampling::world_from_local;
import package::core::sobol::sobol_pair;
import package::generated::{
    BrdfRecord, CURVE_POINTS, LOBE_COAT, LOBE_COUNT, LOBE_DIFFUSE, LOBE_MULTIPLE, LOBE_SHEEN, LOBE_SPECULAR
};
import package::materials::glossy::sample_glossy;
import package::materials::shading_model::surface_brdf;

const SAMPLES_A_POINT = 16u;

var<storage, read_write> brdf_points: array<BrdfRecord, CURVE_POINTS>;

fn separate_lobes(surface: Surface, to_light: vec3f, is_punctual: bool) -> array<f32, LOBE_COUNT> {
    let lobes = surface_brdf(surface, to_light, is_punctual);
    var each: array<f32, LOBE_COUNT>;
    each[LOBE_DIFFUSE] = brightness(lobes.diffuse - lobes.sheen);
    each[LOBE_SHEEN] = brightness(lobes.sheen);
    each[LOBE_SPECULAR] = max(brightness(lobes.specular - lobes.multiple - lobes.coat), 0.0);
    each[LOBE_MULTIPLE] = brightness(lobes.multiple);
    each[LOBE_COAT] = brightness(lobes.coat);
    return each;
}

@compute @workgroup_size(CURVE_POINTS)
fn main(@builtin(local_invocation_index) point: u32) {
    let surface = surface_at(probe.pixel);
    let eye_angle = acos(saturate(dot(surface.normal, surface.to_eye)));
    let away = -surface.to_eye + dot(surface.normal, surface.to_eye) * surface.normal;
    let tangent = select(world_from_local(surface.normal)[0], normalize(away), length(away) > 1e-4);
    // The points crowd around the mirror direction, where a lobe may be very narrow.
    let share = 2.0 * f32(point) / f32(CURVE_POINTS - 1u) - 1.0;
    var record: BrdfRecord;
    record.angle = eye_angle + share * abs(share) * (0.495 * PI - sign(share) * eye_angle);
    record.values = separate_lobes(surface, cos(record.angle) * surface.normal + sin(record.angle) * tangent, true);

    // Each point also takes its share of the samples for the directional albedo.
    for (var index = 0u; index < SAMPLES_A_POINT; index++) {
        let sampled = sample_glossy(surface, sobol_pair(1u, point * SAMPLES_A_POINT + index));
        let values = separate_lobes(surface, sampled.direction, false);
        for (var lobe = 0u; lobe < LOBE_COUNT; lobe++) {
            record.albedos[lobe] += values[lobe] * sampled.cos_theta / (sampled.pdf * f32(SAMPLES_A_POINT * CURVE_POINTS));
        }
    }
    brdf_points[point] = record;
}
