// A ray as the screen sees it, for the marches that walk from cell to cell.
//
// Equal steps on screen are not equal steps in the world. But measure along the ray by
// u = distance / depth, and both its screen position and 1 / depth are linear in u, whether it
// runs toward the camera or away.

import package::bounce::result::{MarchResult, missed};
import package::core::frame::frame;
import package::core::ray::{Ray, intersect_box, reciprocal};
import package::core::spaces::{homogeneous, project};
import package::core::trace_log::{RECORDING, record_step, steps_taken};
import package::generated::{
    FINDING_BEHIND, FINDING_INSIDE, FINDING_IN_FRONT, FINDING_OFF_SCREEN, FINDING_OUTSIDE_SCENE,
    FINDING_PAST_NEAR_PLANE, OUTCOME_ESCAPED, OUTCOME_LEFT_SCREEN, OUTCOME_NEAR_PLANE, PyramidLayout, Step
};
import package::techniques::ssgi::hit::{STOPS_BEHIND, went_behind};
import package::techniques::ssgi::pyramid::{Slab, nearest_depth, slab_in};

// No ray crosses this many cells of the largest picture. The limit only guards the GPU against
// a ray that is not a number.
const MAX_CROSSINGS = 30000u;

struct ScreenRay {
    start: vec2f,
    screen_direction: vec2f, // pixels per unit of u
    inverse_direction: vec2f,
    inverse_depth: f32, // 1 / depth at the start
    inverse_depth_slope: f32, // its growth per unit of u
    end: f32, // the u at which there is nothing more to meet
    ending: u32, // and why
    levels: PyramidLayout, // a copy, so that the walk does not fetch it at every step
}

fn screen_ray(ray: Ray) -> ScreenRay {
    let origin = project(ray.origin);
    let direction = homogeneous(ray.direction);
    var line: ScreenRay;
    line.levels = frame.march.pyramid;
    line.start = origin.xy;
    line.screen_direction = direction.xy - origin.xy * direction.z;
    line.inverse_direction = reciprocal(vec3f(line.screen_direction, 1.0)).xy;
    line.inverse_depth = 1.0 / origin.z;
    line.inverse_depth_slope = -direction.z / origin.z;

    var reach = intersect_box(ray.origin, reciprocal(ray.direction), frame.camera.scene_min, frame.camera.scene_max).y;
    line.ending = OUTCOME_ESCAPED;
    if origin.z + reach * direction.z < frame.camera.near {
        reach = (frame.camera.near - origin.z) / min(direction.z, -1e-20);
        line.ending = OUTCOME_NEAR_PLANE;
    }
    line.end = max(reach, 0.0) / max(origin.z + reach * direction.z, frame.camera.near);

    let to_border = (select(vec2f(0.0), frame.camera.size, line.inverse_direction > vec2f(0.0)) - line.start) * line.inverse_direction;
    if min(to_border.x, to_border.y) <= line.end {
        line.end = max(min(to_border.x, to_border.y), 0.0);
        line.ending = OUTCOME_LEFT_SCREEN;
    }
    return line;
}

fn is_in_range(line: ScreenRay, u: f32) -> bool {
    return (u < line.end) & (steps_taken < MAX_CROSSINGS);
}

fn inverse_depth_at(line: ScreenRay, u: f32) -> f32 {
    return line.inverse_depth + u * line.inverse_depth_slope;
}

fn distance_at(line: ScreenRay, u: f32) -> f32 {
    return u / inverse_depth_at(line, u);
}

// The stretch of a ray that lies over one cell.
struct Crossing {
    first_pixel: vec2i, // the cell's corners
    last_pixel: vec2i,
    enter: f32,
    exit: f32,
    leaves_sideways: bool, // or else through the top or bottom
}

fn cross_cell(line: ScreenRay, pixel: vec2i, level: u32, enter: f32) -> Crossing {
    let first = (pixel >> vec2u(level)) << vec2u(level);
    let last = first + (1 << level) - 1;
    let edges = select(first, last + 1, line.inverse_direction > vec2f(0.0));
    let exits = (vec2f(edges) - line.start) * line.inverse_direction;
    return Crossing(first, last, enter, max(min(min(exits.x, exits.y), line.end), enter), exits.x < exits.y);
}

// The pixel in which the ray comes out of a cell.
fn pixel_after(line: ScreenRay, crossing: Crossing) -> vec2i {
    let beside = pixel_within(line, crossing, crossing.exit);
    let beyond = select(crossing.first_pixel - 1, crossing.last_pixel + 1, line.inverse_direction > vec2f(0.0));
    return select(beside, beyond, vec2(crossing.leaves_sideways, !crossing.leaves_sideways));
}

fn pixel_within(line: ScreenRay, crossing: Crossing, u: f32) -> vec2i {
    return clamp(vec2i(line.start + u * line.screen_direction), crossing.first_pixel, crossing.last_pixel);
}

// The depth test, for a whole stretch at once: do the depths that it spans overlap the slab?
fn overlaps(line: ScreenRay, crossing: Crossing, level: u32) -> bool {
    let slab = slab_in(line.levels, crossing.first_pixel, level);
    let entering = inverse_depth_at(line, crossing.enter);
    let leaving = inverse_depth_at(line, crossing.exit);
    let is_in_front = min(entering, leaving) > slab.front;
    let is_behind = max(entering, leaving) < slab.back;
    if STOPS_BEHIND {
        went_behind = is_behind & !is_in_front & (level == 0u);
        record_crossing(line, crossing, level, slab, is_in_front, went_behind);
        return !is_in_front;
    }
    record_crossing(line, crossing, level, slab, is_in_front, is_behind);
    return !(is_in_front | is_behind);
}

// Logs where the ray stands after this step: past the cell if it missed the slab, where it entered
// if it must look closer, and at a hit, as near to the surface as it comes within that pixel.
fn record_crossing(line: ScreenRay, crossing: Crossing, level: u32, slab: Slab, is_in_front: bool, is_behind: bool) {
    var step: Step;
    if RECORDING {
        let is_overlap = !is_in_front && !is_behind;
        var u = select(crossing.exit, crossing.enter, is_overlap);
        if is_overlap && level == 0u && line.inverse_depth_slope != 0.0 {
            u = clamp((slab.front - line.inverse_depth) / line.inverse_depth_slope, crossing.enter, crossing.exit);
        }
        let corner = vec2f(pixel_within(line, crossing, u));
        step.screen = clamp(line.start + u * line.screen_direction, corner, corner + 0.99);
        step.distance = distance_at(line, u);
        step.ray_depth = 1.0 / inverse_depth_at(line, u);
        step.scene_depth = nearest_depth(slab);
        step.back_depth = 1.0 / slab.back;
        step.finding = select(select(FINDING_INSIDE, FINDING_BEHIND, is_behind), FINDING_IN_FRONT, is_in_front);
        step.level = level;
    }
    record_step(step);
}

// A last step where the ray ends, so that the plot and the picture show it.
fn screen_miss(ray: Ray, line: ScreenRay) -> MarchResult {
    let distance = distance_at(line, line.end);
    if RECORDING {
        var step = Step(line.start + line.end * line.screen_direction, distance, 1.0 / inverse_depth_at(line, line.end), 0.0, 0.0, 0u, 0u, 0u, 0.0);
        switch line.ending {
            case OUTCOME_LEFT_SCREEN: { step.finding = FINDING_OFF_SCREEN; }
            case OUTCOME_NEAR_PLANE: { step.finding = FINDING_PAST_NEAR_PLANE; }
            default: { step.finding = FINDING_OUTSIDE_SCENE; }
        }
        record_step(step);
    }
    return missed(ray, line.ending, distance);
}
