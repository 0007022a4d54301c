// Fills one light's tile of the map. A game would rasterise it; one ray a texel gives the same, for any kind of light.

import package::core::brdf::lambert_brdf;
import package::core::frame::{PI, frame, is_on};
import package::core::gbuffer::pack_normal;
import package::core::precomputation::precomputation;
import package::generated::INFINITELY_FAR;
import package::lights::light_maps::{beam_of_light, ray_of_light};
import package::reference::bvh::{TRANSLUCENCY_RANDOM, TraceOptions, colour_of_hit, face_normal_of_hit, trace_triangles};
import package::reference::surface::normal_of_hit;
import package::techniques::rsm::map::corner_of_map;

var surfaces_out: texture_storage_2d<rgba32uint, write>;
var fluxes_out: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let map = precomputation.step;
    let side = f32(frame.rsm.side);
    let ray = ray_of_light(map, (vec2f(id.xy) + 0.5) / side);
    if any(vec2f(id.xy) >= vec2f(side)) || !ray.is_in_map {
        return;
    }
    let options = TraceOptions(INFINITELY_FAR, is_on(frame.rays.backs_are_solid), false, false, false, ray.passes, TRANSLUCENCY_RANDOM);
    let hit = trace_triangles(ray.origin, ray.direction, options);
    if !hit.found {
        return;
    }
    let position = ray.origin + hit.distance * ray.direction;
    let face_normal = face_normal_of_hit(hit, ray.direction);
    let beam = beam_of_light(map, position);
    let across = beam.a / (side * side);
    // Φ = ρ · E · the texel's area across the light. It needs no cosine: a slanted texel is dimmer, and larger.
    let flux = PI * lambert_brdf(colour_of_hit(hit).rgb) * beam.rgb * across;
    let texel = corner_of_map(map) + vec2i(id.xy);
    textureStore(surfaces_out, texel, vec4u(bitcast<vec3u>(position), pack_normal(normal_of_hit(hit, face_normal))));
    textureStore(fluxes_out, texel, vec4f(flux, across / max(-dot(face_normal, ray.direction), 0.05)));
}
