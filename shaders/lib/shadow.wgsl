// Whether the sun reaches a point: it does unless the shadow map holds something nearer to it.

@group(0) @binding(20) var shadow_map: texture_2d<f32>;

// Past this tangent a surface is nearly edge-on to the sun, and its plane predicts nothing.
const STEEPEST_SLOPE = 10.0;

// A surface as the shadow map sees it.
struct Receiver {
    texel: vec2f,
    depth: f32,
    slope: vec2f, // how much deeper its plane lies one texel along
}

fn receiver_at(position: vec3f, face_normal: vec3f) -> Receiver {
    // Starting a texel off the surface keeps its neighbouring facets from shadowing it.
    let lifted = position + face_normal * frame.sun.texel_width;
    let in_map = (frame.sun.map_from_world * vec4f(lifted, 1.0)).xyz;
    return Receiver(in_map.xy, in_map.z - frame.sun.bias / frame.sun.depth_span, depth_slope(face_normal));
}

fn sun_visibility(position: vec3f, face_normal: vec3f) -> f32 {
    let receiver = receiver_at(position, face_normal);
    if frame.sun.shadow_filter == SHADOW_FILTER_HARD {
        return shadow_tap(receiver, floor(receiver.texel));
    }
    return percentage_closer(receiver);
}

fn depth_slope(face_normal: vec3f) -> vec2f {
    let across = (frame.sun.map_from_world * vec4f(face_normal, 0.0)).xy * frame.sun.texel_width;
    let facing = max(dot(face_normal, frame.sun.to_sun), 1.0 / STEEPEST_SLOPE);
    return across / facing * frame.sun.texel_width / frame.sun.depth_span;
}

// One comparison: 1 if that texel holds nothing nearer to the sun than the receiver.
fn shadow_tap(receiver: Receiver, texel: vec2f) -> f32 {
    // A texel holds the depth at its centre. Where a tilted surface is nearer to the sun there
    // than here, it would shadow itself (acne), so compare with its plane at that centre.
    let rise = min(dot(receiver.slope, texel + 0.5 - receiver.texel), 0.0);
    return f32(receiver.depth + rise <= shadow_depth_at(vec2i(texel)));
}

// Averages the results of 4×4 comparisons, never the depths: a mean depth belongs to no surface.
fn percentage_closer(receiver: Receiver) -> f32 {
    let corner = floor(receiver.texel - 1.5);
    var lit = 0.0;
    var total = 0.0;
    for (var tap = 0; tap < 16; tap++) {
        let texel = corner + vec2f(vec2i(tap % 4, tap / 4));
        let nearness = 2.0 - abs(texel + 0.5 - receiver.texel);
        let weight = nearness.x * nearness.y;
        lit += weight * shadow_tap(receiver, texel);
        total += weight;
    }
    return lit / total;
}

// 1 where the sun sees nothing.
fn shadow_depth_at(texel: vec2i) -> f32 {
    return textureLoad(shadow_map, clamp(texel, vec2i(0), vec2i(i32(frame.sun.resolution) - 1)), 0).r;
}
