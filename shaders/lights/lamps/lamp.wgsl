// Point, spot and area lamps, as glTF's KHR_lights_punctual and a flat emitter define them.

import package::core::frame::{frame, is_on};
import package::core::random::{hash, white_pair};
import package::generated::{FLAG_GLOWS, LAMP_AREA, Lamp};
import package::lights::light_sample::LightSample;

// Those that give light.
@optional var<storage, read> lamps: array<Lamp>;

fn is_area_lamp(index: u32) -> bool {
    return lamps[index].kind == LAMP_AREA;
}

// E = I / d² on a surface that faces a point or spot lamp. It fades out toward the lamp's range, and toward the edge
// of a spot's cone.
fn punctual_irradiance(index: u32, position: vec3f) -> vec3f {
    let lamp = &lamps[index];
    let offset = position - lamp.position;
    let squared = max(dot(offset, offset), 1e-30);
    let reach = squared * lamp.inverse_range * lamp.inverse_range;
    let cone = saturate(dot(offset, lamp.view.forward) * inverseSqrt(squared) * lamp.cone_scale + lamp.cone_offset);
    return lamp.colour * saturate(1.0 - reach * reach) * cone * cone / squared;
}

// From the lamp's middle.
fn lamp_corner(index: u32, corner: u32) -> vec3f {
    let lamp = &lamps[index];
    return lamp.corners[corner].x * lamp.view.right + lamp.corners[corner].y * lamp.view.up;
}

// How far in front of an area lamp a point is. Both sides of a two-sided one are its front.
fn height_over_lamp(index: u32, position: vec3f) -> f32 {
    let height = dot(position - lamps[index].position, lamps[index].view.forward);
    return select(height, abs(height), is_on(lamps[index].is_two_sided));
}

// Evenly over an area lamp: a triangle of its fan by its area, and then a point of that triangle.
fn point_on_lamp(index: u32, random: vec2f) -> vec3f {
    let first = lamp_corner(index, 0u);
    var left = random.x * lamps[index].area;
    var point = vec3f(0.0);
    for (var corner = 2u; corner < lamps[index].corner_count && left >= 0.0; corner++) {
        let edge = array(lamp_corner(index, corner - 1u) - first, lamp_corner(index, corner) - first);
        let area = 0.5 * abs(dot(cross(edge[0], edge[1]), lamps[index].view.forward));
        point = first + sqrt(saturate(left / area)) * mix(edge[0], edge[1], random.y);
        left -= area;
    }
    return lamps[index].position + point;
}

// A point of an area lamp stands for all of it: E = L · A · cos θ' / d².
fn sample_lamp(index: u32, position: vec3f, normal: vec3f, random: vec2f) -> LightSample {
    let offset = point_on_lamp(index, random) - position;
    let distance = max(length(offset), 1e-15);
    let direction = offset / distance;
    let height = height_over_lamp(index, position);
    let of_area = lamps[index].colour * (lamps[index].area / (distance * distance)) * select(0.0, height / distance, height > frame.lamps.near);
    let irradiance = select(punctual_irradiance(index, position), of_area, is_area_lamp(index));
    let reach = max(distance * 0.999 - frame.lamps.near, 0.0);
    return LightSample(direction, reach, max(dot(normal, direction), 0.0) * irradiance, FLAG_GLOWS, lamp_pdf(index, position, distance), false);
}

// The density per steradian of a point of an area lamp that lies so far away: d² / (A · cos θ').
fn lamp_pdf(index: u32, position: vec3f, distance: f32) -> f32 {
    let seen_area = lamps[index].area * height_over_lamp(index, position) / distance;
    return select(0.0, distance * distance / seen_area, is_area_lamp(index) && seen_area > 1e-30);
}

// How far along a ray it meets an area lamp's lit side, or 0 if it does not.
fn lamp_crossing(index: u32, origin: vec3f, direction: vec3f) -> f32 {
    let lamp = &lamps[index];
    let offset = origin - lamp.position;
    let along = -dot(offset, lamp.view.forward) / dot(direction, lamp.view.forward);
    var is_met = is_area_lamp(index) && along > 0.0 && height_over_lamp(index, origin) > 0.0;
    for (var corner = 0u; corner < lamp.corner_count; corner++) {
        let start = lamp_corner(index, corner);
        let edge = lamp_corner(index, (corner + 1u) % lamp.corner_count) - start;
        is_met &= dot(cross(offset + along * direction - start, edge), lamp.view.forward) >= 0.0;
    }
    return select(0.0, along, is_met);
}

// One lamp stands for all. Each is chosen in proportion to its unshadowed light (Talbot et al. 2005), so that
// hundreds of them need one shadow ray.
fn sample_lamps(position: vec3f, normal: vec3f, random: vec2f) -> LightSample {
    let seed = hash(bitcast<u32>(random.x) + hash(bitcast<u32>(random.y)));
    var chosen: LightSample;
    var total = 0.0;
    for (var index = 0u; index < frame.lamps.count; index++) {
        let sampled = sample_lamp(index, position, normal, random);
        let weight = dot(sampled.irradiance, vec3f(1.0));
        total += weight;
        if white_pair(seed, index).x * total < weight {
            chosen = sampled;
            chosen.irradiance /= weight;
        }
    }
    chosen.distance *= f32(frame.lamps.cast_shadows);
    chosen.irradiance *= total;
    return chosen;
}
