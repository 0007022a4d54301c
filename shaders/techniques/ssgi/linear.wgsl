// The homework's march: equal steps through the world, each projected onto the depth buffer.

import package::bounce::result::{MarchResult, missed};
import package::core::frame::frame;
import package::core::gbuffer::depth_at;
import package::core::ray::Ray;
import package::core::ray_settings::{HOMEWORK_RAYS, has_march_test};
import package::core::spaces::{homogeneous, is_on_screen, pixel_under};
import package::core::trace_log::{record_step, step_length};
import package::generated::{
    FINDING_BEHIND, FINDING_INSIDE, FINDING_IN_FRONT, FINDING_OFF_SCREEN, FINDING_PAST_NEAR_PLANE, INFINITELY_FAR,
    OUTCOME_LEFT_SCREEN, OUTCOME_NEAR_PLANE, OUTCOME_OUT_OF_STEPS, PURPOSE_ADVANCE, PURPOSE_REFINE, PURPOSE_SETTLE, Step
};
import package::techniques::ssgi::hit::{STOPS_BEHIND, back_of_surface, screen_hit, went_behind};

const REFINEMENTS = 6;

fn march_linear(ray: Ray) -> MarchResult {
    let line = ProjectedRay(homogeneous(ray.origin - frame.camera.position), homogeneous(ray.direction));
    step_length = frame.march.step_length;
    let step_limit = frame.march.step_limit;
    var count = 0u;
    var step: Step;
    // With none of our tests, the march is one bare loop.
    while HOMEWORK_RAYS && count < step_limit && !ends_march(step) {
        count++;
        step = depth_test(line, f32(count) * step_length, PURPOSE_ADVANCE);
    }
    // Advancing and refining are separate loops so that neighbouring rays, which run in lockstep,
    // do not all wait on every step for the one that is refining.
    while !HOMEWORK_RAYS && count < step_limit && !ends_march(step) {
        var crossed = false;
        while count < step_limit && !ends_march(step) && !crossed {
            let was_in_front = !is_past_surface(step);
            count++;
            step = depth_test(line, f32(count) * frame.march.step_length, PURPOSE_ADVANCE);
            crossed = was_in_front && is_past_surface(step);
        }
        if crossed && has_march_test(frame.march.refine) {
            step = refine_crossing(line, step);
        }
    }
    went_behind = step.finding == FINDING_BEHIND;
    switch step.finding {
        case FINDING_INSIDE: { return screen_hit(ray, pixel_under(step.screen), step.distance); }
        case FINDING_OFF_SCREEN: { return missed(ray, OUTCOME_LEFT_SCREEN, step.distance); }
        case FINDING_PAST_NEAR_PLANE: { return missed(ray, OUTCOME_NEAR_PLANE, step.distance); }
        default: { return missed(ray, OUTCOME_OUT_OF_STEPS, step.distance); }
    }
}

fn ends_march(step: Step) -> bool {
    return step.finding != FINDING_IN_FRONT && (step.finding != FINDING_BEHIND || STOPS_BEHIND);
}

// A ray in the form that `homogeneous` gives.
struct ProjectedRay {
    origin: vec3f,
    direction: vec3f,
}

// The depth test: is the point this far along the ray in front of the scene, in it, or behind it?
fn depth_test(line: ProjectedRay, distance: f32, purpose: u32) -> Step {
    let point = line.origin + distance * line.direction;
    var step = Step(point.xy / point.z, distance, point.z, 0.0, 0.0, FINDING_IN_FRONT, purpose, 0u, 0.0);
    if has_march_test(frame.march.near_test) && step.ray_depth < frame.camera.near {
        step.finding = FINDING_PAST_NEAR_PLANE;
    } else if has_march_test(frame.march.edge_test) && !is_on_screen(step.screen) {
        step.finding = FINDING_OFF_SCREEN;
    } else {
        step.scene_depth = depth_at(pixel_under(step.screen));
        let front = select(frame.march.background_depth, step.scene_depth, step.scene_depth > 0.0);
        step.back_depth = select(back_of_surface(front), INFINITELY_FAR, HOMEWORK_RAYS);
        if step.ray_depth > front + frame.march.tolerance {
            step.finding = select(FINDING_BEHIND, FINDING_INSIDE, HOMEWORK_RAYS || step.ray_depth <= step.back_depth);
        }
    }
    record_step(step);
    return step;
}

fn is_past_surface(step: Step) -> bool {
    return step.finding == FINDING_INSIDE || step.finding == FINDING_BEHIND;
}

// The ray went from in front to behind within one step. Halve that step again and again, always
// keeping the half where it happened. At a real crossing the two depths close in on each other;
// where the ray only slipped behind an outline, a gap remains.
fn refine_crossing(line: ProjectedRay, overshoot: Step) -> Step {
    var before = overshoot.distance - frame.march.step_length;
    var after = overshoot;
    for (var halving = 0; halving < REFINEMENTS; halving++) {
        let middle = depth_test(line, 0.5 * (before + after.distance), PURPOSE_REFINE);
        if is_past_surface(middle) {
            after = middle;
        } else {
            before = middle.distance;
        }
    }
    if after.finding != FINDING_INSIDE {
        after = overshoot;
    }
    if after.finding == FINDING_INSIDE {
        after.purpose = PURPOSE_SETTLE;
        record_step(after);
    }
    return after;
}
