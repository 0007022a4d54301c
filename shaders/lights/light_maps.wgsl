// The scene as each light sees it: a square map, every texel of which stands for one ray of that light.
// The sun's rays are parallel. A lamp's map is a fisheye, in which equal areas hold equal solid angles.

import package::core::frame::{PI, frame, is_on};
import package::core::ray::{intersect_box, reciprocal};
import package::core::sampling::world_from_local;
import package::generated::{FLAG_GLOWS, LAMP_SPOT};
import package::lights::lamps::lamp::{is_area_lamp, lamps, punctual_irradiance};
import package::lights::sun::sun::{sun_irradiance, sunlight_passes, to_sun};

struct LightRay {
    origin: vec3f,
    direction: vec3f,
    passes: u32, // the flags of the triangles that do not stop it
    is_in_map: bool,
}

// The lamp's index, or below 0 for the sun.
fn lamp_of_map(map: u32) -> i32 {
    return frame.light_maps.lamps[map].x;
}

// 1 − cos θ at the rim of a lamp's map.
fn rim_of_map(lamp: u32) -> f32 {
    if lamps[lamp].kind == LAMP_SPOT {
        return 1.0 + lamps[lamp].cone_offset / lamps[lamp].cone_scale;
    }
    return select(2.0, 1.0, is_area_lamp(lamp) && !is_on(lamps[lamp].is_two_sided));
}

fn axes_of_lamp(lamp: u32) -> mat3x3f {
    return mat3x3f(lamps[lamp].view.right, -lamps[lamp].view.up, lamps[lamp].view.forward);
}

fn axes_of_sun() -> mat3x3f {
    let axes = world_from_local(to_sun());
    return mat3x3f(axes[0], -axes[1], axes[2]);
}

// `uv` runs from 0 to 1 over the map.
fn ray_of_light(map: u32, uv: vec2f) -> LightRay {
    if lamp_of_map(map) < 0 {
        let across = frame.light_maps.sun_centre + axes_of_sun() * vec3f((uv - 0.5) * frame.light_maps.sun_width, 0.0);
        let outside = intersect_box(across, reciprocal(to_sun()), frame.camera.scene_min, frame.camera.scene_max).y;
        return LightRay(across + outside * to_sun(), -to_sun(), sunlight_passes(), true);
    }
    let lamp = u32(lamp_of_map(map));
    let disc = 2.0 * uv - 1.0;
    let drop = dot(disc, disc) * rim_of_map(lamp);
    let local = vec3f(disc * sqrt(rim_of_map(lamp) * max(2.0 - drop, 0.0)), 1.0 - drop);
    return LightRay(lamps[lamp].view.position, axes_of_lamp(lamp) * local, FLAG_GLOWS, dot(disc, disc) < 1.0);
}

// The other way round.
fn place_in_light_map(map: u32, position: vec3f) -> vec2f {
    if lamp_of_map(map) < 0 {
        return ((position - frame.light_maps.sun_centre) * axes_of_sun()).xy / frame.light_maps.sun_width + 0.5;
    }
    let lamp = u32(lamp_of_map(map));
    let local = normalize(position - lamps[lamp].view.position + 1e-20) * axes_of_lamp(lamp);
    return 0.5 + 0.5 * local.xy * inverseSqrt(rim_of_map(lamp) * max(1.0 + local.z, 1e-6));
}

// The irradiance across a light's ray where it lands, and the area across it that the whole map would cover there.
// An area lamp counts as a point at its middle.
fn beam_of_light(map: u32, position: vec3f) -> vec4f {
    if lamp_of_map(map) < 0 {
        return vec4f(sun_irradiance(), frame.light_maps.sun_width * frame.light_maps.sun_width);
    }
    let lamp = u32(lamp_of_map(map));
    let offset = position - lamps[lamp].view.position;
    let squared = max(dot(offset, offset), 1e-30);
    let of_area = lamps[lamp].colour * (lamps[lamp].area / squared) * abs(dot(normalize(offset), lamps[lamp].view.forward));
    let solid_angle = 2.0 * PI * rim_of_map(lamp) * (4.0 / PI);
    return vec4f(select(punctual_irradiance(lamp, position), of_area, is_area_lamp(lamp)), solid_angle * squared);
}
