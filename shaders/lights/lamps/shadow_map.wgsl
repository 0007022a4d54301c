// A lamp's shadow test. It is the sun's, but in perspective: a texel grows with its distance from the lamp.
// Depths are in scene units, along the axis of a face.

import package::core::frame::{brightness, frame};
import package::core::gbuffer::{face_normal_at, position_at};
import package::core::optional::load_clamped;
import package::core::spaces::index_of;
import package::generated::{LampView, Tap};
import package::lights::crease::crease_offset;
import package::lights::lamps::faces::{face_of, to_face_space, to_lamp_space};
import package::lights::lamps::lamp::lamps;
import package::lights::tap_log::record_tap;

// Each lamp that casts shadows has a block of three faces by two.
@optional var lamp_shadow_maps: texture_2d<f32>;
// For each pixel and area lamp: the mean light from the points so far that reach it, and from all of them.
@optional var<storage, read_write> soft_shadows: array<u32>;

// The light of the lamps that have no map, from real shadow rays: with their shadows, and without.
@optional var traced_lamps_shadowed: texture_2d<f32>;
@optional var traced_lamps_unshadowed: texture_2d<f32>;

struct LampReceiver {
    face_corner: vec2f, // in the lamp's block
    texel: vec2f, // in the face
    point: vec3f, // these two are in the face's space
    normal: vec3f,
    texel_width: f32,
    bias: f32,
}

fn texel_in_face(view: LampView, point: vec3f) -> vec2f {
    return (0.5 + vec2f(0.5, -0.5) * point.xy / (max(point.z, 1e-30) * view.tan_half_angle)) * frame.lamps.face_side;
}

// In a crease the point stands clear of every wall, so its plane is taken to face the lamp.
fn lamp_receiver_at(view: LampView, pixel: vec2i) -> LampReceiver {
    let position = position_at(pixel);
    let texel_width = 2.0 * view.tan_half_angle * distance(position, view.position) / frame.lamps.face_side;
    let to_lamp = normalize(view.position - position);
    let in_crease = crease_offset(pixel, to_lamp, frame.lamps.crease_clearance * texel_width);
    let is_in_crease = any(in_crease != vec3f(0.0));
    let face_normal = select(face_normal_at(pixel), to_lamp, is_in_crease);
    let offset = select(frame.lamps.normal_offset * texel_width * face_normal, in_crease, is_in_crease);
    let lifted = to_lamp_space(view, position + offset - view.position);
    let face = face_of(view, lifted);
    let point = to_face_space(lifted, face);
    return LampReceiver(
        vec2f(vec2u(face % 3u, face / 3u)) * frame.lamps.face_side,
        clamp(texel_in_face(view, point), vec2f(0.0), vec2f(frame.lamps.face_side - 0.01)),
        point,
        to_face_space(to_lamp_space(view, face_normal), face),
        texel_width,
        frame.lamps.bias + frame.lamps.bias_in_texels * texel_width,
    );
}

// `view.far` where the lamp sees nothing.
fn lamp_depth_at(map: texture_2d<f32>, view: LampView, texel: vec2i) -> f32 {
    let stored = load_clamped(map, view.corner + texel).r;
    return select(view.far, min(frame.lamps.near / stored, view.far), stored > 0.0);
}

// How deep the receiver's own plane lies under a place in its face.
fn plane_depth(view: LampView, receiver: LampReceiver, place: vec2f) -> f32 {
    let sight = vec3f(vec2f(1.0, -1.0) * (2.0 * place / frame.lamps.face_side - 1.0) * view.tan_half_angle, 1.0);
    let depth = dot(receiver.point, receiver.normal) / min(dot(sight, receiver.normal), -1e-6);
    return clamp(depth, 0.5 * receiver.point.z, 2.0 * abs(receiver.point.z));
}

// Percentage-closer filtering over a square of this side. A texel uphill holds the receiver's own plane nearer to the
// lamp, so allow for that.
fn filter_lamp_shadow(map: texture_2d<f32>, view: LampView, receiver: LampReceiver, side: i32) -> f32 {
    let reach = 0.5 * f32(side);
    let corner = floor(receiver.texel + 0.5 - reach) + 0.5;
    var sum = vec2f(0.0);
    for (var index = 0; index < side * side; index++) {
        let place = corner + vec2f(vec2i(index % side, index / side));
        let tent = max(reach - abs(place - receiver.texel), vec2f(1e-3));
        let inside = clamp(place, vec2f(0.5), vec2f(frame.lamps.face_side - 0.5));
        let rise = frame.lamps.slope_bias * min(plane_depth(view, receiver, inside) - receiver.point.z, 0.0);
        let texel = vec2i(receiver.face_corner + inside);
        let stored = lamp_depth_at(map, view, texel);
        let tap = Tap(texel, stored, receiver.point.z + rise - receiver.bias - stored, tent.x * tent.y);
        record_tap(tap);
        sum += tap.weight * vec2f(f32(tap.gap <= 0.0), 1.0);
    }
    return sum.x / max(sum.y, 1e-12);
}

// From the lamp's middle.
fn mapped_lamp_visibility(index: u32, pixel: vec2i) -> f32 {
    let view = lamps[index].view;
    let receiver = lamp_receiver_at(view, pixel);
    // A surface that faces away is in its own shadow, however thin it is.
    let is_tested = view.faces > 0u && dot(view.position - position_at(pixel), face_normal_at(pixel)) > 0.0;
    let filtered = filter_lamp_shadow(lamp_shadow_maps, view, receiver, select(0, frame.lamps.kernel, is_tested));
    return select(1.0, filtered, view.faces > 0u);
}

fn soft_shadow_index(slot: i32, pixel: vec2i) -> u32 {
    return min(u32(index_of(pixel) * frame.lamps.soft_count + max(slot, 0)), arrayLength(&soft_shadows) - 1u);
}

// An area lamp's light is exact but for its shadow. Multiplying it by the ratio of shadowed to unshadowed light over
// some of its points (Heitz et al. 2018) leaves noise only in the penumbra.
fn with_soft_shadow(index: u32, pixel: vec2i, mapped: f32) -> f32 {
    let means = unpack2x16float(soft_shadows[soft_shadow_index(lamps[index].soft_slot, pixel)]);
    return select(mapped, saturate(means.x / means.y), lamps[index].soft_slot >= 0 && means.y > 0.0);
}

fn lamp_visibility(index: u32, pixel: vec2i) -> f32 {
    let mapped = with_soft_shadow(index, pixel, mapped_lamp_visibility(index, pixel));
    return select(mapped, brightness(coloured_visibility(index, pixel, mapped)), has_traced_shadow(index));
}

fn has_traced_shadow(index: u32) -> bool {
    return lamps[index].view.faces == 0u;
}

// The lamps that have no map share one visibility, in which each colour counts by itself.
fn coloured_visibility(index: u32, pixel: vec2i, mapped: f32) -> vec3f {
    let lit = load_clamped(traced_lamps_shadowed, pixel).rgb;
    let whole = load_clamped(traced_lamps_unshadowed, pixel).rgb;
    // A colour that no sample has had takes the ratio of the others.
    let ratio = saturate((lit + 1e-3 * brightness(lit)) / max(whole + 1e-3 * brightness(whole), vec3f(1e-30)));
    return select(vec3f(mapped), ratio, has_traced_shadow(index) && brightness(whole) > 0.0);
}
