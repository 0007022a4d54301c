// Shadow mapping (Williams 1978) and percentage-closer filtering (Reeves et al. 1987). The sun reaches a point
// unless the map holds something nearer to it. Places in the map are in texels, and depths run from 0 to 1, away
// from the sun.

import package::core::frame::frame;
import package::core::gbuffer::{depth_at, face_normal_at, position_at};
import package::generated::{CASCADE_BLEND, Cascade, Penumbra, Receiver, Tap};
import package::lights::crease::crease_offset;
import package::lights::tap_log::record_tap;

var shadow_map: texture_2d<f32>;
// The default, for which the loops are worth unrolling.
override KERNEL_IS_4: bool = false;

// Past this tangent a surface is nearly edge-on to the sun, and its plane predicts nothing.
const MAX_SLOPE = 10.0;

// The one map that is being read or drawn.
var<private> cascade: Cascade;

fn choose_cascade(index: u32) {
    cascade = frame.sun.cascades[index];
}

// A pixel's cascade, plus the share of the next one that it is blended with.
fn cascade_at(pixel: vec2i) -> f32 {
    let ends = vec3f(frame.sun.cascades[0].end, frame.sun.cascades[1].end, frame.sun.cascades[2].end);
    return dot(saturate((depth_at(pixel) / ends - 1.0) / CASCADE_BLEND + 1.0), vec3f(1.0));
}

fn in_shadow_map(position: vec3f) -> vec3f {
    return (cascade.map_from_world * vec4f(position, 1.0)).xyz;
}

// How much deeper a plane lies one texel along.
fn depth_slope(face_normal: vec3f) -> vec2f {
    let across = (cascade.map_from_world * vec4f(face_normal, 0.0)).xy * cascade.texel_width;
    let facing = max(dot(face_normal, frame.sun.to_sun), 1.0 / MAX_SLOPE);
    return across / facing * cascade.texel_width / cascade.depth_span;
}

// A texel holds one depth for its whole area, so part of a tilted surface lies behind its own
// texel and shadows itself. Three biases each bring it forward, and each moves its shadows a little.
fn receiver_at(position: vec3f, face_normal: vec3f) -> Receiver {
    let lifted = in_shadow_map(position + face_normal * frame.sun.normal_offset * cascade.texel_width);
    let slope = depth_slope(face_normal) * frame.sun.slope_bias;
    let bias = cascade.bias / cascade.depth_span + 0.25 * sign(frame.sun.slope_bias) * length(slope);
    // A sky dome may lie beyond the map's far end.
    return Receiver(lifted.xy, min(lifted.z - bias, 1.0), slope);
}

// In a crease the point stands clear of every wall, so it follows no plane.
fn sun_receiver(pixel: vec2i) -> Receiver {
    let offset = crease_offset(pixel, frame.sun.to_sun, frame.sun.crease_clearance * cascade.texel_width);
    return receiver_at(position_at(pixel) + offset, select(face_normal_at(pixel), vec3f(0.0), any(offset != vec3f(0.0))));
}

// One comparison. A texel uphill holds the receiver's own plane nearer to the sun, so allow for that.
fn shadow_tap(receiver: Receiver, place: vec2f, weight: f32) -> Tap {
    let texel = floor(place);
    let rise = min(dot(receiver.slope, texel + 0.5 - receiver.texel), 0.0);
    let stored = shadow_depth_at(vec2i(texel));
    let tap = Tap(vec2i(texel), stored, receiver.depth + rise - stored, weight);
    record_tap(tap);
    return tap;
}

// Averages the results of comparisons, never the depths: a mean depth belongs to no surface.
fn percentage_closer(receiver: Receiver) -> f32 {
    let side = select(i32(frame.sun.kernel), 4, KERNEL_IS_4);
    let reach = 0.5 * f32(side);
    let corner = floor(receiver.texel + 0.5 - reach) + 0.5;
    var lit = 0.0;
    var total = 0.0;
    for (var row = 0; row < side; row++) {
        for (var column = 0; column < side; column++) {
            let place = corner + vec2f(vec2i(column, row));
            let tent = max(reach - abs(place - receiver.texel), vec2f(1e-3));
            let tap = shadow_tap(receiver, place, tent.x * tent.y);
            lit += select(0.0, tap.weight, tap.gap <= 0.0);
            total += tap.weight;
        }
    }
    return lit / total;
}

// 1 where the sun sees nothing.
fn shadow_depth_at(texel: vec2i) -> f32 {
    return textureLoad(shadow_map, clamp(texel, vec2i(cascade.corner), vec2i(cascade.corner + frame.sun.side) - 1), 0).r;
}

// The same in whichever cascade holds the texel.
fn any_shadow_depth_at(texel: vec2i) -> f32 {
    return textureLoad(shadow_map, clamp(texel, vec2i(0), vec2i(i32(frame.sun.resolution) - 1)), 0).r;
}

var<private> penumbra: Penumbra;
