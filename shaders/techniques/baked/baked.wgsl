// Baked light: ray traced beforehand, into a lightmap where a surface has one, and otherwise into a grid of
// light probes, which is an irradiance volume (Greger et al. 1998). Both hold what a white matte surface would reflect.

import package::core::frame::frame;
import package::core::gbuffer::{normal_at, position_at};
import package::core::harmonics::diffuse_from_harmonics;
import package::core::optional::load_clamped;
import package::core::spaces::centre_of;
import package::generated::{BAKED_SUBTRACTIVE, LightProbe, LightmapTexel};
import package::lights::direct::{light_at_pixel, visibility_at};
import package::lights::light::reflected_light;

@optional var lightmap_uv_texture: texture_2d<f32>;
@optional var<storage, read_write> lightmap: array<LightmapTexel>;
@optional var<storage, read_write> light_probes: array<LightProbe>;

// A texel or a probe lies inside something if fewer of its rays than this meet a front or the sky.
const MIN_VALIDITY = 0.6;

// Light from inside something would leak onto what stands beside it, so it counts only where there is no other.
fn validity_weight(validity: f32) -> f32 {
    return smoothstep(MIN_VALIDITY, 0.95, validity) + 1e-4 * validity;
}

// A smooth blend of 3×3 texels. Its `validity` is 0 where there is no lightmap.
fn lightmap_at(place: vec2f) -> LightmapTexel {
    let side = frame.baked.lightmap_side;
    var sum: LightmapTexel;
    for (var tap = 0; tap < 9; tap++) {
        let texel = clamp(vec2i(place) + vec2i(tap % 3, tap / 3) - 1, vec2i(0), vec2i(side - 1));
        let tent = max(1.5 - abs(centre_of(texel) - place), vec2f(0.0));
        let entry = lightmap[texel.y * side + texel.x];
        let weight = tent.x * tent.y * validity_weight(entry.validity) * f32(place.x > 0.0);
        sum = LightmapTexel(sum.indirect + weight * entry.indirect, sum.validity + weight, sum.direct + weight * entry.direct, 0.0);
    }
    return LightmapTexel(sum.indirect / max(sum.validity, 1e-12), sum.validity, sum.direct / max(sum.validity, 1e-12), 0.0);
}

fn probe_cell(index: i32) -> vec3i {
    let counts = frame.baked.probe_counts;
    return vec3i(index % counts.x, index / counts.x % counts.y, index / (counts.x * counts.y));
}

fn probe_position(cell: vec3i) -> vec3f {
    return frame.baked.first_probe + vec3f(cell) * frame.baked.probe_spacing;
}

// Blends the eight probes around a point, and all but leaves out those behind its surface.
fn light_from_probes(position: vec3f, normal: vec3f) -> vec3f {
    let counts = frame.baked.probe_counts;
    let place = clamp((position - frame.baked.first_probe) / frame.baked.probe_spacing, vec3f(0.0), vec3f(counts - 1));
    var sum = vec4f(0.0);
    for (var corner = 0; corner < 8; corner++) {
        let cell = vec3i(place) + ((vec3i(corner) >> vec3u(0u, 1u, 2u)) & vec3i(1));
        let tent = 1.0 - abs(vec3f(cell) - place);
        let known = min(cell, counts - 1);
        let entry = light_probes[(known.z * counts.y + known.y) * counts.x + known.x];
        let offset = probe_position(known) - position;
        let in_front = 0.02 + smoothstep(-0.2, 0.2, dot(offset, normal) / max(length(offset), 1e-20));
        let weight = tent.x * tent.y * tent.z * in_front * (validity_weight(entry.validity) + 1e-6);
        sum += weight * vec4f(diffuse_from_harmonics(entry.light, normal, 3u), 1.0);
    }
    return sum.rgb / max(sum.a, 1e-20);
}

struct Baked {
    light: vec3f,
    has_direct: bool,
}

// Subtractive mixing has the sun in the lightmap. A live shadow takes the sun's estimated share
// out again, no lower than the shadow colour, and never making a baked shadow brighter.
fn baked_light(pixel: vec2i) -> Baked {
    let mapped = lightmap_at(load_clamped(lightmap_uv_texture, pixel).xy);
    if mapped.validity == 0.0 {
        return Baked(light_from_probes(position_at(pixel), normal_at(pixel)), false);
    }
    if frame.baked.mode != BAKED_SUBTRACTIVE {
        return Baked(mapped.indirect, false);
    }
    let whole = mapped.indirect + mapped.direct;
    let shadowed = reflected_light(vec3f(1.0), normal_at(pixel), light_at_pixel(pixel), 1.0 - visibility_at(pixel));
    return Baked(min(whole, max(whole - shadowed, frame.baked.shadow_colour)), true);
}

fn lightmap_texel(texel: vec2i) -> LightmapTexel {
    let side = frame.baked.lightmap_side;
    return lightmap[min(texel.y, side - 1) * side + min(texel.x, side - 1)];
}

fn lightmap_chart(texel: vec2i) -> vec3f {
    let entry = lightmap_texel(texel);
    return entry.indirect + entry.direct * f32(frame.baked.mode == BAKED_SUBTRACTIVE);
}

fn is_in_a_chart(texel: vec2i) -> bool {
    return lightmap_texel(texel).validity > 0.0;
}
