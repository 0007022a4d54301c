// A hybrid, as in Lumen: march the screen for as long as that is sure, and hand the rest of the ray to a second stage,
// which knows the whole scene.

import package::bounce::result::MarchResult;
import package::bounce::sample::{sample_ray, shade_ray};
import package::bounce::tally::{march_tally, per_ray};
import package::core::frame::frame;
import package::core::random::path_seed;
import package::core::ray::{Ray, ray_origin};
import package::core::spaces::index_of;
import package::core::trace_log::{RECORDING, step_length};
import package::generated::{
    FINDING_HAND_OVER, FINDING_TRIANGLE, GatheredRay, OUTCOME_BEHIND, OUTCOME_COUNT, OUTCOME_ESCAPED, OUTCOME_HIT
};
import package::reference::bvh::record_point;
import package::reference::hit::first_hit;
import package::techniques::path_tracing::path::path_radiance;
import package::techniques::ssgi::hit::went_behind;
import package::techniques::ssgi::march::march;
import package::techniques::voxels::cone::trace_cone;

// A ray is a very narrow cone.
const RAY_SPREAD = 0.1;

// The pipeline's march stops at the first surface that it passes behind, since anything may be hidden there.
fn march_while_sure(ray: Ray) -> MarchResult {
    var marched = march(ray);
    marched.outcome = select(marched.outcome, OUTCOME_BEHIND, went_behind);
    return marched;
}

// A ray that stayed in front of everything until it left the scene has surely met nothing.
fn is_sure(outcome: u32) -> bool {
    return outcome == OUTCOME_HIT || outcome == OUTCOME_ESCAPED;
}

// The depth buffer is coarser than the scene, so the second stage starts a little before the march's end.
fn hand_over(ray: Ray, marched: MarchResult) -> f32 {
    if RECORDING {
        record_point(ray.origin, ray.direction, marched.distance, FINDING_HAND_OVER);
    }
    return max(0.9 * marched.distance - step_length, 0.0);
}

// These two keep the march's outcome, which says why it handed over.
fn go_on_in_triangles(ray: Ray, outcome: u32, start: f32) -> MarchResult {
    let rest = Ray(ray.origin + start * ray.direction, ray.direction, ray.seed);
    let hit = first_hit(rest, false);
    let distance = start + select(0.0, hit.distance, hit.found);
    if hit.found {
        record_point(ray.origin, ray.direction, distance, FINDING_TRIANGLE);
    }
    return MarchResult(outcome, distance, vec2i(-1), path_radiance(rest, hit));
}

fn go_on_in_voxels(pixel: vec2i, ray: Ray, outcome: u32, start: f32) -> MarchResult {
    // A wall begins to show in the voxels a little before it.
    let cone = trace_cone(pixel, ray, RAY_SPREAD, max(start * (1.0 - RAY_SPREAD) - frame.voxels.grid.cell, 0.0));
    return MarchResult(outcome, cone.distance, cone.pixel, cone.radiance);
}

fn gather_with_triangles(pixel: vec2i, ray_number: u32) -> GatheredRay {
    let sampled = sample_ray(pixel, ray_number);
    let ray = Ray(ray_origin(pixel), sampled.direction, path_seed(pixel, ray_number));
    var result = march_while_sure(ray);
    if !is_sure(result.outcome) {
        result = go_on_in_triangles(ray, result.outcome, hand_over(ray, result));
    }
    return shade_ray(pixel, ray, sampled, result);
}

fn gather_with_voxels(pixel: vec2i, ray_number: u32) -> GatheredRay {
    let sampled = sample_ray(pixel, ray_number);
    let ray = Ray(ray_origin(pixel), sampled.direction, path_seed(pixel, ray_number));
    var result = march_while_sure(ray);
    if !is_sure(result.outcome) {
        result = go_on_in_voxels(pixel, ray, result.outcome, hand_over(ray, result));
    }
    return shade_ray(pixel, ray, sampled, result);
}

// For the view.
fn share_handed_over(pixel: vec2i) -> f32 {
    var rays = 0.0;
    for (var outcome = 0u; outcome < OUTCOME_COUNT; outcome++) {
        rays += select(march_tally[index_of(pixel)].outcomes[outcome], 0.0, is_sure(outcome));
    }
    return rays * per_ray(pixel);
}
