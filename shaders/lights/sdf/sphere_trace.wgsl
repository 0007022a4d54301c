// Soft shadows by sphere tracing (Hart 1996). Nothing is nearer than the field says, so a ray can step that far. The
// narrowest gap that it passes, as an angle from its start, says how much of the sun is free.

import package::core::frame::{PI, frame, is_on};
import package::core::gbuffer::{face_normal_at, position_at};
import package::core::sampling::{from_cylindrical, world_from_local};
import package::core::trace_log::RECORDING;
import package::generated::{MAX_SPHERES, RIM_RAYS};
import package::lights::sdf::field::{field_distance, is_in_field};
import package::lights::sun::sun::{sun_cosine, sun_tan_radius, to_sun};

// In cells: a ray this near to a surface has hit it. The least step is too short to jump over that.
const HIT_DISTANCE = 0.08;
const MIN_STEP = 0.15;

// Each sphere's distance along the ray, and its radius.
@optional var<storage, read_write> sphere_log: array<vec2f>;

struct SphereTrace {
    direction: vec3f,
    safe_angle: f32, // its tangent, which is 0 for a ray that is blocked
    travelled: f32,
    spheres: u32,
    narrowest: u32,
}

fn sphere_trace(origin: vec3f, normal: vec3f, direction: vec3f) -> SphereTrace {
    let cell = frame.sdf.grid.cell;
    // It starts where it is clear of its own surface.
    var trace = SphereTrace(direction, 1e9, 0.7 * cell / max(dot(normal, direction), 0.15), 0u, 0u);
    while trace.spheres < MAX_SPHERES && trace.safe_angle > 0.0 && is_in_field(origin + trace.travelled * direction) {
        let radius = field_distance(origin + trace.travelled * direction);
        let angle = max(radius - HIT_DISTANCE * cell, 0.0) / trace.travelled;
        if angle < trace.safe_angle {
            trace.safe_angle = angle;
            trace.narrowest = trace.spheres;
        }
        if RECORDING {
            sphere_log[trace.spheres] = vec2f(trace.travelled, radius);
        }
        trace.spheres++;
        trace.travelled += max(radius, MIN_STEP * cell);
    }
    return trace;
}

// The share of a disc that a straight edge leaves free, when the edge is so many radii past its centre.
fn share_of_disc(offset: f32) -> f32 {
    let sine = clamp(offset, -1.0, 1.0);
    return saturate(0.5 + (sine * sqrt(1.0 - sine * sine) + asin(sine)) / PI);
}

struct FieldShadow {
    visibility: f32,
    trace: SphereTrace, // the one that decided it
    is_to_rim: bool,
    spheres: u32, // of all traces
}

// A blocked ray says nothing of how deep the shadow is, so one trace finds only the outer half of a penumbra. For the
// inner half, more rays go to the sun's rim, and the one with the widest safe angle counts.
fn field_shadow(pixel: vec2i) -> FieldShadow {
    let origin = position_at(pixel);
    let normal = face_normal_at(pixel);
    let sun = max(sun_tan_radius(), 1e-6);
    var shadow = FieldShadow(0.0, SphereTrace(), false, 0u);
    var rays = u32(sun_cosine(normal) > 0.0);
    for (var ray = 0u; ray < rays; ray++) {
        let aim = from_cylindrical(select(0.0, sun, ray > 0u), 1.0, f32(ray) / f32(RIM_RAYS));
        let trace = sphere_trace(origin, normal, normalize(world_from_local(to_sun()) * aim));
        shadow.spheres += trace.spheres;
        if ray == 0u || trace.safe_angle > shadow.trace.safe_angle {
            shadow.trace = trace;
            shadow.is_to_rim = ray > 0u;
        }
        let has_width = sun * trace.travelled > HIT_DISTANCE * frame.sdf.grid.cell;
        if ray == 0u && trace.safe_angle == 0.0 && has_width && is_on(frame.sdf.finds_inner_half) {
            rays += RIM_RAYS;
        }
    }
    let ratio = min(shadow.trace.safe_angle / sun, 1.0);
    let both_halves = select(0.0, share_of_disc(ratio - f32(shadow.is_to_rim)), ratio > 0.0);
    shadow.visibility = select(ratio, both_halves, is_on(frame.sdf.finds_inner_half));
    return shadow;
}

fn spheres_at(pixel: vec2i) -> f32 {
    return f32(field_shadow(pixel).spheres);
}
