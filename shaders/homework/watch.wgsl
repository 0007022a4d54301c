// Keeps a record of one call to a student's march, from the depths that it reads.

import package::bounce::result::MarchResult;
import package::core::frame::frame;
import package::core::spaces::{homogeneous, is_on_screen, pixel_under, project};
import package::core::trace_log::{record_step, step_length};
import package::generated::{
    FINDING_BEHIND, FINDING_INSIDE, FINDING_IN_FRONT, OUTCOME_HIT, OUTCOME_LEFT_SCREEN, OUTCOME_NEAR_PLANE,
    OUTCOME_OUT_OF_STEPS, PURPOSE_ADVANCE, Step
};
import package::lights::direct::radiance_at;

// Positions are ours, near zero.
struct Call {
    origin: vec3f,
    pdf: f32, // 0 unless it came from a sampler like the homework's
    direction: vec3f,
    found: u32,
    hit: vec3f,
    number: u32, // among all the calls of its run
    reads: u32,
    last: Step,
    stride: f32, // the longest way between two reads
    first_read: f32, // this and the next two are lengths along the ray
    later_stride: f32, // the longest move, either way, after the first read
    last_in_front: f32,
    leaves_bracket: u32, // it went back to before a point that it had found in front of the scene
    stray: f32, // the farthest that a read was from the ray, in pixels
    first_far_behind: f32, // where it first read a surface far in front of it; 0 if it never did
}

const FAR_BEHIND = 1.5;
// However long their steps are, a hit that lies further from the true one is a false hit.
const MAX_OVERSHOOT = 0.3;

var<private> watched: Call;
var<private> is_watching: bool;

// Only the place of a read is known, so its step is the point of the ray that falls there.
fn watch_read(screen: vec2f, depth: f32, level: u32) {
    if WATCHING && is_watching && (watched.reads == 0u || any(screen != watched.last.screen) || level != watched.last.level) {
        let start = homogeneous(watched.origin - frame.camera.position);
        let way = homogeneous(watched.direction);
        let gap = screen * start.z - start.xy;
        let closing = way.xy - screen * way.z;
        let distance = dot(gap, closing) / max(dot(closing, closing), 1e-20);
        let ray_depth = start.z + distance * way.z;
        let is_behind = depth > 0.0 && ray_depth > depth;
        let is_seen = is_on_screen(screen) && ray_depth > 0.0;
        watched.stride = max(watched.stride, distance - watched.last.distance);
        watched.first_read = select(watched.first_read, distance, watched.reads == 0u);
        watched.later_stride = max(watched.later_stride, abs(distance - watched.last.distance) * f32(watched.reads > 0u));
        watched.leaves_bracket |= u32(level == 0u && distance < watched.last_in_front - 0.05);
        watched.last_in_front = select(watched.last_in_front, distance, level == 0u && is_seen && !is_behind);
        watched.stray = max(watched.stray, length(gap - distance * closing) / ray_depth * f32(is_seen && level == 0u));
        if watched.first_far_behind == 0.0 && is_seen && is_behind && level == 0u && ray_depth > depth + FAR_BEHIND {
            watched.first_far_behind = distance;
        }
        let finding = select(FINDING_IN_FRONT, select(FINDING_BEHIND, FINDING_INSIDE, level > 0u), is_behind);
        watched.last = Step(screen, distance, ray_depth, depth, depth, finding, PURPOSE_ADVANCE, level, 0.0);
        watched.reads++;
        record_step(watched.last);
    }
}

// The picture itself does without the record.
override WATCHING: bool = true;

// The watched call, as one of our own marches would report it.
fn watched_result() -> MarchResult {
    step_length = min(watched.stride, MAX_OVERSHOOT);
    if watched.found == 0u {
        // A march may test the edge before it reads.
        let next = project(watched.origin + (watched.last.distance + 1.05 * watched.stride) * watched.direction);
        let outcome = select(OUTCOME_LEFT_SCREEN, OUTCOME_OUT_OF_STEPS, is_on_screen(next.xy) || watched.reads == 0u);
        return MarchResult(select(outcome, OUTCOME_NEAR_PLANE, next.z < frame.camera.near), watched.last.distance, vec2i(-1), vec3f(0.0));
    }
    let pixel = pixel_under(project(watched.hit).xy);
    return MarchResult(OUTCOME_HIT, dot(watched.hit - watched.origin, watched.direction), pixel, radiance_at(pixel));
}
