// Takes the noise out of a lightmap, which would otherwise be stretched over the surfaces as blotches.

import package::core::frame::{brightness, frame};
import package::core::precomputation::precomputation;
import package::generated::LightmapTexel;
import package::techniques::baked::bake_pass::{texel_normals, texel_positions};
import package::techniques::baked::baked::{lightmap_texel, validity_weight};

const FILTER_REACH = 4; // in texels

var<storage, read_write> filtered_lightmap: array<LightmapTexel>;

// Whether two texels on either side of this one lie on its own surface, with it midway between them.
fn are_on_one_surface(texel: vec2i, offset: vec2i) -> bool {
    let last = vec2i(frame.baked.lightmap_side - 1);
    let ends = array(clamp(texel + offset, vec2i(0), last), clamp(texel - offset, vec2i(0), last));
    let here = textureLoad(texel_positions, texel, 0).xyz;
    let normal = textureLoad(texel_normals, texel, 0).xyz;
    let ahead = textureLoad(texel_positions, ends[0], 0).xyz - here;
    let behind = textureLoad(texel_positions, ends[1], 0).xyz - here;
    let facing = min(dot(normal, textureLoad(texel_normals, ends[0], 0).xyz), dot(normal, textureLoad(texel_normals, ends[1], 0).xyz));
    return facing > 0.9 && length(ahead + behind) < 0.1 * length(ahead - behind);
}

// Neighbours count in opposite pairs, so that a smooth slope of light stays where it is. A pair that differs from this
// texel by more than noise explains lies across a real edge.
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let rays = f32(precomputation.step);
    var own = lightmap_texel(texel);
    var sum = vec4f(own.indirect, 1.0);
    const SIDE = 2 * FILTER_REACH + 1;
    for (var tap = 0; tap < SIDE * SIDE / 2; tap++) {
        let offset = vec2i(tap % SIDE, tap / SIDE) - FILTER_REACH;
        let ahead = lightmap_texel(max(texel + offset, vec2i(0)));
        let behind = lightmap_texel(max(texel - offset, vec2i(0)));
        let mean = 0.5 * (ahead.indirect + behind.indirect);
        let mean_square = (own.mean_square + ahead.mean_square + behind.mean_square) / 3.0;
        let noise = max(mean_square - brightness(mean) * brightness(own.indirect), 0.0) / rays;
        let difference = brightness(mean - own.indirect);
        let nearness = exp(-2.0 * f32(dot(offset, offset)) / f32(FILTER_REACH * FILTER_REACH) - difference * difference / (4.0 * noise + 1e-20));
        let weight = 2.0 * nearness * validity_weight(min(ahead.validity, behind.validity)) * f32(are_on_one_surface(texel, offset));
        sum += weight * vec4f(mean, 1.0);
    }
    own.indirect = sum.rgb / sum.a;
    filtered_lightmap[texel.y * frame.baked.lightmap_side + texel.x] = own;
}
