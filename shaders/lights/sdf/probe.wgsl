// Runs one pixel's sphere trace again with the log switched on, and cuts the field along it.

import package::core::gbuffer::{face_normal_at, has_surface, position_at};
import package::core::probe::probe;
import package::core::sampling::world_from_local;
import package::generated::{CUT_SIZE, SphereTraceRecord};
import package::lights::sdf::field::{field_distance, field_texel, is_in_field};
import package::lights::sdf::sphere_trace::{field_shadow, sphere_log, sphere_trace};
import package::lights::sun::sun::sun_tan_radius;

var<storage, read_write> traced: SphereTraceRecord;
var<storage, read_write> field_cut: array<f32>;

// All lanes but the first only keep it company; see `record_ray` in bounce/estimator_passes.wgsl.
@compute @workgroup_size(32)
fn record_spheres(@builtin(local_invocation_index) lane: u32) {
    let origin = position_at(probe.pixel);
    if lane > 0u || !has_surface(probe.pixel) || !is_in_field(origin) {
        return;
    }
    let shadow = field_shadow(probe.pixel);
    if shadow.trace.spheres == 0u {
        return;
    }
    // The log holds the last trace, which may not be the one that decided.
    let trace = sphere_trace(origin, face_normal_at(probe.pixel), shadow.trace.direction);

    // The cut's plane holds the ray and the surface that it came nearest to, which lies below it.
    let narrowest = sphere_log[trace.narrowest].x;
    let way = field_texel(origin + narrowest * trace.direction).xyz;
    let aside = way - dot(way, trace.direction) * trace.direction;
    let down = select(world_from_local(trace.direction)[1], normalize(aside), length(aside) > 1e-3);
    let reach = 1.3 * select(narrowest, sphere_log[trace.spheres - 1u].x, trace.narrowest == 0u) + 2.0 * sphere_log[0].x;
    traced = SphereTraceRecord(
        origin, shadow.visibility, trace.direction, trace.safe_angle, down, sun_tan_radius(),
        -0.06 * reach, reach, trace.spheres, trace.narrowest, u32(shadow.is_to_rim),
    );
}

// Below 0 outside the field.
@compute @workgroup_size(8, 8)
fn cut_field(@builtin(global_invocation_id) id: vec3u) {
    let place = (vec2f(id.xy) + vec2f(0.5, 0.5 - 0.5 * f32(CUT_SIZE.y))) * traced.cut_length / f32(CUT_SIZE.x);
    let position = traced.origin + (traced.cut_start + place.x) * traced.direction + place.y * traced.down;
    field_cut[id.y * CUT_SIZE.x + id.x] = select(-1.0, field_distance(position), is_in_field(position));
}
