// Linearly transformed cosines, or LTC (Heitz et al. 2016). A cosine lobe's integral over a polygon has a closed form.
// A matrix bends that lobe into the GGX lobe, so bending the polygon by its inverse gives a highlight with no noise.

import package::core::frame::PI;
import package::core::material::Surface;
import package::core::optional::load_clamped;
import package::core::sampling::world_from_local;
import package::lights::lamps::lamp::{lamp_corner, lamps};

// scripts/fit_ltc.rs makes it, and says what it holds.
@optional var ltc_table: texture_2d<f32>;
const LTC_SIDE = 32.0;

// Lambert's formula: the angle that an edge subtends, along the normal of the plane that it spans.
fn edge_integral(start: vec3f, end: vec3f) -> vec3f {
    let across = cross(start, end - start);
    let sine = length(across);
    return select(vec3f(0.0), atan2(sine, dot(start, end)) * across / sine, sine > 1e-18);
}

// The integral of cos θ / π over a lamp, in the space that the matrix leads to.
fn form_factor(index: u32, position: vec3f, to_local: mat3x3f) -> f32 {
    return vector_form_factor(index, position, to_local).z;
}

// It points at the lamp's middle, as that space sees it. What lies below the horizon is cut off, and the horizon closes
// the rest.
fn vector_form_factor(index: u32, position: vec3f, to_local: mat3x3f) -> vec3f {
    let middle = lamps[index].position - position;
    let scaled = to_local * (1.0 / (length(middle) + sqrt(lamps[index].area)));
    let count = lamps[index].corner_count;
    var start = scaled * (middle + lamp_corner(index, max(count, 1u) - 1u));
    var sets = vec3f(1.0, 0.0, 0.0);
    var rises = sets;
    var sum = vec3f(0.0);
    for (var corner = 0u; corner < count; corner++) {
        let end = scaled * (middle + lamp_corner(index, corner));
        let is_up = vec2(start.z > 0.0, end.z > 0.0);
        let crossing = mix(start, end, select(0.0, start.z / (start.z - end.z), is_up.x != is_up.y));
        sum += edge_integral(select(crossing, start, is_up.x), select(crossing, end, is_up.y));
        sets = select(sets, crossing, is_up.x && !is_up.y);
        rises = select(rises, crossing, is_up.y && !is_up.x);
        start = end;
    }
    sum += edge_integral(sets, rises);
    return sum * sign(sum.z) / (2.0 * PI);
}

struct LtcLobe {
    to_cosine: mat3x3f, // from the world
    albedo: vec3f,
}

fn ltc_entry(place: vec2f, part: i32) -> vec4f {
    let cell = vec2i(2, 1) * vec2i(min(place, vec2f(LTC_SIDE - 2.0))) + vec2i(part, 0);
    let share = place - min(floor(place), vec2f(LTC_SIDE - 2.0));
    let smoother = mix(load_clamped(ltc_table, cell), load_clamped(ltc_table, cell + vec2i(2, 0)), share.x);
    let rougher = mix(load_clamped(ltc_table, cell + vec2i(0, 1)), load_clamped(ltc_table, cell + vec2i(2, 1)), share.x);
    return mix(smoother, rougher, share.y);
}

fn ltc_lobe(surface: Surface, roughness: f32, f0: vec3f) -> LtcLobe {
    let cosine = dot(surface.normal, surface.to_eye);
    let place = (LTC_SIDE - 1.0) * vec2f(sqrt(1.0 - saturate(cosine)), saturate(roughness));
    let inverse = ltc_entry(place, 0);
    let split_sum = ltc_entry(place, 1);

    // The table has the eye in the plane of +X and +Z.
    let toward = surface.to_eye - cosine * surface.normal;
    let tangent = select(world_from_local(surface.normal)[0], normalize(toward), length(toward) > 1e-4);
    let to_local = transpose(mat3x3f(tangent, cross(surface.normal, tangent), surface.normal));
    let bend = mat3x3f(inverse.x, 0.0, inverse.y, 0.0, 1.0, 0.0, inverse.z, 0.0, inverse.w);
    return LtcLobe(bend * to_local, f0 * split_sum.x + split_sum.y);
}
