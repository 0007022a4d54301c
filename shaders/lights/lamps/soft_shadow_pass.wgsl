// Adds one more point of an area lamp to its soft shadow. The scene has just been drawn from that point.

import package::core::gbuffer::{face_normal_at, has_surface, position_at};
import package::core::spaces::{centre_of, is_on_screen};
import package::generated::LampPass;
import package::lights::lamps::lamp::{height_over_lamp, lamps};
import package::lights::lamps::shadow_map::{filter_lamp_shadow, lamp_receiver_at, soft_shadow_index, soft_shadows};

var<uniform> lamp_pass: LampPass;
var point_shadow_map: texture_2d<f32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if !is_on_screen(centre_of(pixel)) || !has_surface(pixel) {
        return;
    }
    let lamp = &lamps[lamp_pass.lamp];
    let position = position_at(pixel);
    let normal = face_normal_at(pixel);

    // cos θ · cos θ' / d², but for a factor that is the same for all points and keeps it within 16 bits.
    let offset = lamp_pass.view.position - position;
    let squared = max(dot(offset, offset), 1e-30);
    let typical = dot(lamp.position - position, lamp.position - position) + lamp.area;
    let closeness = min(typical / squared, 200.0);
    let weight = max(dot(normal, offset), 0.0) * inverseSqrt(typical) * closeness * closeness;

    let receiver = lamp_receiver_at(lamp_pass.view, pixel);
    let visibility = filter_lamp_shadow(point_shadow_map, lamp_pass.view, receiver, 2);
    let means = &soft_shadows[soft_shadow_index(lamp.soft_slot, pixel)];
    let sampled = weight * f32(height_over_lamp(lamp_pass.lamp, position) > 0.0) * vec2f(visibility, 1.0);
    *means = pack2x16float(mix(unpack2x16float(*means), sampled, 1.0 / f32(lamp_pass.points_so_far + 1u)));
}
