// Runs a student's shader: for the picture, for the audit and for one pixel's trace.

import package::bounce::audit::audit_ray;
import package::bounce::ray_log::{open_log, ray_log};
import package::bounce::sample::{sample_ray, shade_ray};
import package::bounce::shown::{custom_bounce, shown_direct_at};
import package::core::batch::{batch, casts_a_ray, pixel_in_batch, running_mean};
import package::core::gbuffer::{has_surface, normal_at};
import package::core::probe::probe;
import package::core::ray::{Ray, ray_origin};
import package::core::spaces::{centre_of, index_of, is_on_screen};
import package::core::trace_log::{next_log_entry, step_length, step_log};
import package::generated::{FINDING_INSIDE, GatheredRay, OUTCOME_HIT, RayRecord, Truth};
import package::homework::calls::{EVERY_CALL, cast_rays, plain_plan};
import package::homework::expected::{expected_contribution, right_direct};
import package::homework::host::{is_given_up, not_a_number, sun_stops};
import package::homework::run::{march_along, run_main};
import package::homework::watch::{watched, watched_result};
import package::reference::bvh::NO_OBJECT;

const DIMMING_STOPS = 7.0;

var custom_direct_out: texture_storage_2d<rgba32float, write>;

// Their direct light is what they draw when every ray misses.
@compute @workgroup_size(8, 8)
fn direct(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(vec2u(id.x, id.y + batch.first_row));
    if !is_on_screen(centre_of(pixel)) {
        return;
    }
    var light = select(vec3f(0.0), not_a_number(), has_surface(pixel));
    if has_surface(pixel) && !is_given_up() {
        light = run_main(pixel, 0u, plain_plan(0u, 0u));
    }
    textureStore(custom_direct_out, pixel, vec4f(light, 1.0));
}

// Their bounce is all that the rays add to that.
@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_batch(id);
    if casts_a_ray(pixel) && !is_given_up() {
        let light = run_main(pixel, batch.ray_number, plain_plan(EVERY_CALL, 0u)) - shown_direct_at(pixel);
        custom_bounce[index_of(pixel)] = running_mean(custom_bounce[index_of(pixel)], light);
    }
}

// Our rays and our lighting with their march, so that the verdicts are of the march alone.
@compute @workgroup_size(8, 8)
fn audit(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_batch(id);
    if casts_a_ray(pixel) && !is_given_up() {
        let sampled = sample_ray(pixel, batch.ray_number);
        march_along(pixel, batch.ray_number, sampled.direction);
        let ray = Ray(ray_origin(pixel), sampled.direction, 0u);
        audit_ray(pixel, shade_ray(pixel, ray, sampled, watched_result()));
    }
}

// A pixel's rays are numbered through all runs. Each contributes what the colour gains when it is
// let through after those before it, so that their mean is the texel whatever `main` does. Where
// the colour is clamped, that is measured again under a dimmer sun, and the difference is noted.
@compute @workgroup_size(32)
fn record_ray(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&ray_log) || !has_surface(probe.pixel) {
        return;
    }
    let number = probe.first_ray + id.x;
    var count = 1u;
    var lights: array<vec3f, 5>;
    var log_start = 0u;
    var attempts = 3u;
    for (var attempt = 0u; attempt < attempts; attempt++) {
        let call = number % max(count, 1u);
        log_start = open_log(id.x);
        sun_stops = select(0.0, DIMMING_STOPS, attempt >= 3u);
        let marches = select(call + 1u - attempt % 2u, 0u, attempt == 0u);
        lights[attempt] = run_main(probe.pixel, number / max(count, 1u), plain_plan(marches, call));
        count = select(count, cast_rays.calls, attempt == 0u);
        attempts = select(attempts, 5u, attempt == 2u && any(lights[2] > vec3f(0.9999)));
    }
    sun_stops = 0.0;
    let result = watched_result();
    if result.outcome == OUTCOME_HIT && watched.reads > 0u {
        step_log[next_log_entry - 1u].finding = FINDING_INSIDE;
    }
    let shown = f32(count) * (lights[2] - lights[1]);
    let contribution = select(shown, f32(count) * exp2(DIMMING_STOPS) * (lights[4] - lights[3]), attempts == 5u);
    let cos_theta = dot(watched.direction, normal_at(probe.pixel));
    let expected = expected_contribution(result, contribution);
    let radiance = right_direct(max(result.pixel, vec2i(0))) * f32(result.outcome == OUTCOME_HIT);
    let ray = GatheredRay(
        watched.origin, watched.pdf, watched.direction, cos_theta, radiance, result.outcome,
        contribution, result.distance, result.pixel,
    );
    ray_log[id.x] = RayRecord(ray, Truth(), next_log_entry - log_start, NO_OBJECT, step_length, count, expected, contribution - shown);
}
