// Judging every ray of the picture. One pass marches and judges a batch, and another adds it to the tallies,
// so that neither needs the other's storage buffers: a pass may have only eight.

import package::bounce::verdict::judge;
import package::core::batch::batch;
import package::core::spaces::index_of;
import package::core::trace_log::steps_taken;
import package::generated::{GatheredRay, JudgedRay};
import package::reference::bvh::has_triangles;

// For each pixel of the batch.
var<storage, read_write> judged_rays: array<JudgedRay>;

fn index_in_batch(pixel: vec2i) -> i32 {
    return index_of(pixel - vec2i(0, i32(batch.first_row)));
}

fn audit_ray(pixel: vec2i, marched: GatheredRay) {
    var judged = JudgedRay(marched.contribution, marched.outcome, vec3f(0.0), steps_taken, 0u, 0u, 1u, 0u, vec3f(0.0));
    if has_triangles() {
        let truth = judge(pixel, batch.ray_number, marched);
        judged.truth = truth.contribution;
        judged.demodulated_truth = truth.demodulated;
        judged.verdict = truth.verdict;
        judged.fate = truth.fate;
        judged.has_verdict = 1u;
    }
    judged_rays[index_in_batch(pixel)] = judged;
}
