// Light that was ray traced beforehand: in a lightmap where a surface has one, and otherwise in probes.

// Both hold what a white matte surface would reflect.
struct LightmapTexel {
    indirect: vec3f,
    trust: f32, // the share of its rays that did not meet a surface's back; 0 outside every chart
    sunlight: vec3f,
}

struct LightProbe {
    light: Harmonics,
    trust: f32,
}

@group(0) @binding(61) var<storage, read_write> lightmap: array<LightmapTexel>;
@group(0) @binding(62) var<storage, read_write> light_probes: array<LightProbe>;

// One that lies inside something is dark, and would leak that onto what stands beside it.
fn weight_of(trust: f32) -> f32 {
    return smoothstep(0.6, 0.95, trust) + 1e-4 * trust;
}

// A smooth blend of 3×3 texels. Its `trust` is 0 where there is no lightmap.
fn lightmap_at(place: vec2f) -> LightmapTexel {
    let side = frame.ambient.lightmap_side;
    var sum: LightmapTexel;
    for (var tap = 0; tap < 9; tap++) {
        let texel = clamp(vec2i(place) + vec2i(tap % 3, tap / 3) - 1, vec2i(0), vec2i(side - 1));
        let nearness = max(1.5 - abs(centre_of(texel) - place), vec2f(0.0));
        let entry = lightmap[texel.y * side + texel.x];
        let weight = nearness.x * nearness.y * weight_of(entry.trust) * f32(place.x > 0.0);
        sum = LightmapTexel(sum.indirect + weight * entry.indirect, sum.trust + weight, sum.sunlight + weight * entry.sunlight);
    }
    return LightmapTexel(sum.indirect / max(sum.trust, 1e-12), sum.trust, sum.sunlight / max(sum.trust, 1e-12));
}

fn probe_cell(index: i32) -> vec3i {
    let counts = frame.ambient.probe_counts;
    return vec3i(index % counts.x, index / counts.x % counts.y, index / (counts.x * counts.y));
}

fn probe_position(cell: vec3i) -> vec3f {
    return frame.ambient.first_probe + vec3f(cell) * frame.ambient.probe_spacing;
}

// Blends the eight probes around a point, and all but leaves out those behind its surface.
fn light_from_probes(position: vec3f, normal: vec3f) -> vec3f {
    let counts = frame.ambient.probe_counts;
    let place = clamp((position - frame.ambient.first_probe) / frame.ambient.probe_spacing, vec3f(0.0), vec3f(counts - 1));
    var sum = vec4f(0.0);
    for (var corner = 0; corner < 8; corner++) {
        let cell = vec3i(place) + ((vec3i(corner) >> vec3u(0u, 1u, 2u)) & vec3i(1));
        let nearness = 1.0 - abs(vec3f(cell) - place);
        let known = min(cell, counts - 1);
        let entry = light_probes[(known.z * counts.y + known.y) * counts.x + known.x];
        let offset = probe_position(known) - position;
        let in_front = 0.02 + smoothstep(-0.2, 0.2, dot(offset, normal) / max(length(offset), 1e-20));
        let weight = nearness.x * nearness.y * nearness.z * in_front * weight_of(entry.trust);
        sum += weight * vec4f(diffuse_from_harmonics(entry.light, normal, 3u), 1.0);
    }
    return sum.rgb / max(sum.a, 1e-20);
}

struct Baked {
    light: vec3f,
    has_the_sun: bool,
}

// Subtractive mixing has the sun in the lightmap. A live shadow takes the sun's estimated share
// out again, no lower than the shadow colour, and never making a baked shadow brighter.
fn baked_light(pixel: vec2i) -> Baked {
    let mapped = lightmap_at(textureLoad(lightmap_place_texture, pixel, 0).xy);
    if mapped.trust == 0.0 {
        return Baked(light_from_probes(position_at(pixel), normal_at(pixel)), false);
    }
    if frame.ambient.baked != BAKED_SUBTRACTIVE {
        return Baked(mapped.indirect, false);
    }
    let whole = mapped.indirect + mapped.sunlight;
    let shadowed = reflected_sunlight(vec3f(1.0), normal_at(pixel), 1.0 - visibility_at(pixel));
    return Baked(min(whole, max(whole - shadowed, frame.ambient.shadow_colour)), true);
}
