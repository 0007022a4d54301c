// Records what each lamp gives one pixel, and the chosen lamp's shadow test.

import package::core::frame::frame;
import package::core::gbuffer::{has_surface, position_at};
import package::core::material::surface_at;
import package::core::probe::probe;
import package::generated::{
    LampTerms, Receiver, SHADOW_VERDICT_ACNE, SHADOW_VERDICT_DETACHED, SHADOW_VERDICT_EDGE, SHADOW_VERDICT_LEAKED,
    SHADOW_VERDICT_RIGHT, SLICE_TEXELS
};
import package::lights::chosen::chosen_lamp;
import package::lights::direct::{direct_lobes, incident_light_at};
import package::lights::lamps::lamp::{height_over_lamp, is_area_lamp, lamps, punctual_irradiance};
import package::lights::lamps::shading::{lamp_terms, shaded_pixel};
import package::lights::lamps::shadow_map::{
    LampReceiver, lamp_depth_at, lamp_receiver_at, lamp_shadow_maps, mapped_lamp_visibility, plane_depth,
    texel_in_face, with_soft_shadow
};
import package::lights::shadow_test::{RIGHT_WITHIN, test};
import package::lights::tap_log::{tap_log, taps_logged};

// After the lamps comes the sun, with only its light filled in.
var<storage, read_write> lamp_log: array<LampTerms>;

@compute @workgroup_size(32)
fn record_lamps(@builtin(global_invocation_id) id: vec3u) {
    let pixel = probe.pixel;
    if id.x < frame.lamps.count {
        lamp_log[id.x] = lamp_terms(id.x, shaded_pixel(pixel, surface_at(pixel)));
    } else if id.x == frame.lamps.count {
        lamp_log[id.x].diffuse = direct_lobes(pixel).diffuse * incident_light_at(pixel);
        lamp_log[id.x].specular = direct_lobes(pixel).specular * incident_light_at(pixel);
    }
}

fn probed_receiver() -> LampReceiver {
    return lamp_receiver_at(lamps[chosen_lamp()].view, probe.pixel);
}

// All lanes but the first only keep it company; see `record_ray` in bounce/estimator_passes.wgsl.
@compute @workgroup_size(32)
fn record_test(@builtin(local_invocation_index) lane: u32) {
    let pixel = probe.pixel;
    if lane > 0u || !has_surface(pixel) {
        return;
    }
    let index = chosen_lamp();
    let view = lamps[index].view;
    let position = position_at(pixel);
    let is_in_beam = select(any(punctual_irradiance(index, position) > vec3f(0.0)), height_over_lamp(index, position) > 0.0, is_area_lamp(index));
    test.map_visibility = mapped_lamp_visibility(index, pixel);
    test.visibility = with_soft_shadow(index, pixel, test.map_visibility);
    test.taps = taps_logged;
    test.is_tested = u32(is_in_beam && taps_logged > 0u);

    let receiver = probed_receiver();
    let depth_beside = vec2f(plane_depth(view, receiver, receiver.texel + vec2f(1.0, 0.0)), plane_depth(view, receiver, receiver.texel + vec2f(0.0, 1.0)));
    let unlifted = receiver.point - frame.lamps.normal_offset * receiver.texel_width * receiver.normal;
    test.surface = vec3f(receiver.face_corner + texel_in_face(view, unlifted), unlifted.z);
    test.surface_slope = depth_beside - receiver.point.z;
    test.receiver = Receiver(receiver.face_corner + receiver.texel, receiver.point.z - receiver.bias, test.surface_slope);
    test.texel_width = receiver.texel_width;
    test.depth_span = 1.0;

    // The slice runs along whichever axis the map changes more on.
    let reach = f32(frame.lamps.kernel);
    test.slice_step = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), lamp_change_along(vec2f(reach, 0.0)) >= lamp_change_along(vec2f(0.0, reach)));
    for (var step = 0; step < SLICE_TEXELS; step++) {
        test.slice[step] = depth_beside_receiver(f32(step - SLICE_TEXELS / 2) * test.slice_step);
    }
}

fn depth_beside_receiver(way: vec2f) -> f32 {
    let receiver = probed_receiver();
    let texel = receiver.face_corner + clamp(receiver.texel + way, vec2f(0.0), vec2f(frame.lamps.face_side - 1.0));
    return lamp_depth_at(lamp_shadow_maps, lamps[chosen_lamp()].view, vec2i(texel));
}

fn lamp_change_along(way: vec2f) -> f32 {
    let here = depth_beside_receiver(vec2f(0.0));
    return abs(depth_beside_receiver(way) - here) + abs(depth_beside_receiver(-way) - here);
}

@compute @workgroup_size(1)
fn judge_test() {
    test.verdict = lamp_shadow_verdict();
}

fn lamp_shadow_verdict() -> u32 {
    let error = test.visibility - test.true_visibility;
    if abs(error) <= RIGHT_WITHIN {
        return SHADOW_VERDICT_RIGHT;
    }
    let own_surface = 2.0 * (test.texel_width + length(test.surface_slope));
    var blocked = vec2f(0.0); // the weight of taps that the surface itself blocks, and that others do
    for (var index = 0u; index < test.taps; index++) {
        let tap = tap_log[index];
        let is_own = tap.gap < own_surface;
        blocked += select(0.0, tap.weight, tap.gap > 0.0) * vec2f(f32(is_own), f32(!is_own));
    }
    if error < 0.0 {
        return select(SHADOW_VERDICT_EDGE, SHADOW_VERDICT_ACNE, blocked.x > blocked.y);
    }
    let moved = probed_receiver().bias + (1.0 + frame.lamps.normal_offset) * test.texel_width;
    if test.blocker_distance < 1.5 * moved {
        return SHADOW_VERDICT_DETACHED;
    }
    let is_near_an_edge = blocked.y > 0.0 || test.true_visibility > RIGHT_WITHIN || is_area_lamp(chosen_lamp());
    return select(SHADOW_VERDICT_LEAKED, SHADOW_VERDICT_EDGE, is_near_an_edge);
}
