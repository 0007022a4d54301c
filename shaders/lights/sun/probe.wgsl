// Runs one pixel's shadow test again with the log switched on, and judges it by real shadow rays.

import package::core::frame::{frame, is_on};
import package::core::gbuffer::{face_normal_at, has_surface, position_at};
import package::core::probe::probe;
import package::core::spaces::centre_of;
import package::generated::{
    SHADOW_VERDICT_ACNE, SHADOW_VERDICT_DETACHED, SHADOW_VERDICT_EDGE, SHADOW_VERDICT_LEAKED, SHADOW_VERDICT_RIGHT,
    SLICE_TEXELS
};
import package::lights::direct::visibility_at;
import package::lights::shadow_test::{RIGHT_WITHIN, test};
import package::lights::sun::shadow_map::{
    cascade, cascade_at, choose_cascade, depth_slope, in_shadow_map, penumbra, shadow_depth_at, sun_receiver
};
import package::lights::sun::sun::sun_cosine;
import package::lights::sun::visibility::cascade_visibility;
import package::lights::tap_log::{tap_log, taps_logged};

// All lanes but the first only keep it company; see `record_ray` in bounce/estimator_passes.wgsl.
@compute @workgroup_size(32)
fn record_test(@builtin(local_invocation_index) lane: u32) {
    let pixel = probe.pixel;
    if lane > 0u || !has_surface(pixel) {
        return;
    }
    let normal = face_normal_at(pixel);
    test.is_tested = u32(is_on(frame.sun.casts_shadows) && sun_cosine(normal) > 0.0);
    let place = cascade_at(pixel);
    choose_cascade(u32(place));
    test.cascade = select(0u, u32(place) + 1u, frame.sun.side < frame.sun.resolution);
    test.texel_width = cascade.texel_width;
    test.depth_span = cascade.depth_span;
    test.map_visibility = cascade_visibility(pixel);
    test.visibility = select(test.map_visibility, visibility_at(pixel), fract(place) > 0.0);
    test.receiver = sun_receiver(pixel);
    test.surface = in_shadow_map(position_at(pixel));
    test.surface_slope = depth_slope(normal);
    test.penumbra = penumbra;
    test.taps = taps_logged;

    // The slice runs along whichever axis the map changes more on, and covers what was read.
    let reach = max(max(penumbra.search_radius, 0.5 * frame.sun.kernel), 2.0 * distance(test.receiver.texel, test.surface.xy));
    let axis = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), change_along(vec2f(reach, 0.0)) >= change_along(vec2f(0.0, reach)));
    test.slice_step = axis * ceil(2.2 * reach / f32(SLICE_TEXELS));
    for (var index = 0; index < SLICE_TEXELS; index++) {
        test.slice[index] = shadow_depth_at(vec2i(floor(test.receiver.texel + f32(index - SLICE_TEXELS / 2) * test.slice_step)));
    }
}

fn change_along(way: vec2f) -> f32 {
    let here = shadow_depth_at(vec2i(test.receiver.texel));
    return abs(shadow_depth_at(vec2i(test.receiver.texel + way)) - here) + abs(shadow_depth_at(vec2i(test.receiver.texel - way)) - here);
}

@compute @workgroup_size(1)
fn judge_test() {
    choose_cascade(u32(cascade_at(probe.pixel)));
    test.verdict = shadow_verdict();
}

// How far the surface's plane, with no bias, lies behind what a texel holds.
fn behind_texel(texel: vec2i) -> f32 {
    return test.surface.z + dot(test.surface_slope, centre_of(texel) - test.surface.xy) - shadow_depth_at(texel);
}

fn shadow_verdict() -> u32 {
    let error = test.visibility - test.true_visibility;
    if abs(error) <= RIGHT_WITHIN {
        return SHADOW_VERDICT_RIGHT;
    }
    let texel_depth = cascade.texel_width / cascade.depth_span;
    let own_surface = 2.0 * (texel_depth + length(test.surface_slope));
    var blocked = vec2f(0.0); // the weight of taps that the surface itself blocks, and that others do
    for (var index = 0u; index < test.taps; index++) {
        let tap = tap_log[index];
        let is_own = abs(behind_texel(tap.texel)) < own_surface;
        blocked += select(0.0, tap.weight, tap.gap > 0.0) * vec2f(f32(is_own), f32(!is_own));
    }
    if error < 0.0 {
        return select(SHADOW_VERDICT_EDGE, SHADOW_VERDICT_ACNE, blocked.x > blocked.y);
    }
    let moved = test.surface.z - test.receiver.depth + distance(test.receiver.texel, test.surface.xy) * texel_depth;
    if test.blocker_distance / cascade.depth_span < 1.5 * moved + texel_depth {
        return SHADOW_VERDICT_DETACHED;
    }
    // The map knows of a blocker close by, and only the shadow's edge is out of place.
    var is_near_a_blocker = blocked.y > 0.0 || test.true_visibility > RIGHT_WITHIN;
    for (var index = 0; index < 9 && test.taps > 0u; index++) {
        is_near_a_blocker |= behind_texel(vec2i(test.surface.xy) + vec2i(index % 3, index / 3) - 1) > own_surface;
    }
    return select(SHADOW_VERDICT_LEAKED, SHADOW_VERDICT_EDGE, is_near_a_blocker);
}
