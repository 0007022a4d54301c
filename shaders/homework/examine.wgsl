// What the grader works out around the runs of `trials.wgsl`. It holds none of a student's code, so it is compiled once.

import package::core::frame::{brightness, frame};
import package::core::gbuffer::{albedo_at, face_normal_at, has_surface, normal_at, position_at};
import package::core::random::white_pair;
import package::core::ray::{Ray, ray_origin};
import package::core::sampling::sample_direction;
import package::core::sobol::sobol_pair;
import package::core::spaces::{is_on_screen, pixel_under, project};
import package::generated::{OUTCOME_HIT, SAMPLING_COSINE, SAMPLING_UNIFORM};
import package::homework::calls::MAX_BIAS;
import package::homework::grid::{examination, examined_pixel, is_examined, lighting_log, march_trials};
import package::homework::surface::surface_sample;
import package::homework::watch::{watched, watched_result};
import package::lights::direct::direct_at;
import package::techniques::ssgi::hiz::march_hiz;
import package::variant::{
    GOES_INWARD, HAS_NAN, HIT_IS_UNSET, HIT_IS_UV, HIT_OFF_SCREEN, IS_HIT, IS_SURFACE, KEPT_ITS_DIRECTION,
    LEAVES_BRACKET, MET_OWN_SURFACE, MarchRecord, RUNS_ALONE, TOOK_LIGHT
};

var<storage, read_write> march_log: array<MarchRecord>;

// Marches their four kept rays, and then four of our own. `attempt` is 0 where only the surface is wanted.
@compute @workgroup_size(64)
fn answer_samples(@builtin(global_invocation_id) id: vec3u) {
    let index = examination.first + id.x;
    let pixel = examined_pixel(index);
    if !is_examined(index) {
        return;
    }
    let record = &lighting_log[index];
    record.pixel = pixel;
    record.surface = surface_sample(pixel);
    for (var ray = 0u; ray < 8u * examination.attempt; ray++) {
        let theirs = &record.rays[ray % 4u];
        let is_theirs = ray < min(record.samples, 4u) && (record.flags & HAS_NAN) == 0u;
        if ray < 4u && !is_theirs {
            continue;
        }
        let ours = sample_direction(SAMPLING_COSINE, normal_at(pixel), vec3f(0.0), sobol_pair(0u, 4u * index + ray % 4u));
        let direction = select(ours.direction, theirs.direction, is_theirs);
        // They may take the direction again from their own origin and the hit.
        let lift = theirs.origin - frame.camera.scene_origin - ray_origin(pixel);
        let is_lifted = is_theirs && dot(lift, face_normal_at(pixel)) > 0.0 && length(lift) < MAX_BIAS;
        let result = march_hiz(Ray(ray_origin(pixel) + select(vec3f(0.0), lift, is_lifted), direction, 0u));
        if is_theirs {
            let is_hit = result.outcome == OUTCOME_HIT && dot(direction, face_normal_at(pixel)) > 0.0;
            theirs.distance = select(0.0, result.distance, is_hit);
            theirs.lands_on = surface_sample(max(result.pixel, vec2i(0)));
        } else {
            record.our_bounce += albedo_at(pixel) * result.radiance / 4.0;
        }
    }
}

// Chooses the ray that their march is sent along.
@compute @workgroup_size(64)
fn aim(@builtin(global_invocation_id) id: vec3u) {
    let index = examination.first + id.x;
    let pixel = examined_pixel(index);
    if !is_examined(index) {
        return;
    }
    let record = &lighting_log[index];
    let normal = face_normal_at(pixel);
    let sampled = sample_direction(SAMPLING_UNIFORM, normal, vec3f(0.0), white_pair(index, 0u)).direction;
    // Half keep the way that `main` chose, since it may test the hit against that.
    let theirs = record.rays[0].direction;
    let keeps_its_direction = index % 2u == 0u && record.samples > 0u && (record.flags & HAS_NAN) == 0u && dot(theirs, normal) > 0.0;
    // A few start under the surface, where any sound depth test finds them behind it.
    let goes_inward = index % 16u == 1u;
    let trial = &march_trials[index];
    trial.direction = select(select(sampled, -sampled, goes_inward), theirs, keeps_its_direction);
    trial.shift = -0.04 * normal * f32(goes_inward);
    trial.flags = KEPT_ITS_DIRECTION * u32(keeps_its_direction) + GOES_INWARD * u32(goes_inward)
        + RUNS_ALONE * u32(record.calls == 0u);
}

// Holds what their march did against our own along the same ray.
@compute @workgroup_size(64)
fn compare_marches(@builtin(global_invocation_id) id: vec3u) {
    let index = examination.first + id.x;
    let pixel = examined_pixel(index);
    if !is_examined(index) {
        return;
    }
    let trial = march_trials[index];
    watched = trial.watched;
    let normal = face_normal_at(pixel);
    let direction = trial.direction;
    let result = watched_result();
    let ours = march_hiz(Ray(ray_origin(pixel), direction, 0u));

    let is_hit = result.outcome == OUTCOME_HIT;
    // The point that it hands back may be the GBuffer's, which is always on screen.
    let seen = select(project(watched.hit), vec3f(watched.last.screen, watched.last.ray_depth), watched.reads > 0u);
    let is_off_screen = seen.z <= 0.0 || any(abs(seen.xy - 0.5 * frame.camera.size) > 0.5 * frame.camera.size + 2.0);
    let stop = select(pixel_under(watched.last.screen), result.pixel, is_hit);
    let is_stopped = is_hit || (watched.reads > 0u && watched.last.ray_depth > watched.last.scene_depth - 1e-4);
    // Refining a hit at the origin may end up to a step behind it.
    let is_at_once = is_hit && result.distance > -0.1 && result.distance < 0.02 && (ours.distance > 0.1 || ours.outcome != OUTCOME_HIT);
    let is_own = is_at_once || (is_stopped && has_surface(stop) && dot(face_normal_at(stop), normal) > 0.999
        && abs(dot(position_at(stop) - position_at(pixel), normal)) < 0.01
        && abs(dot(watched.origin + result.distance * direction - position_at(pixel), normal)) < 0.03
        && !(is_hit && is_off_screen) && is_on_screen(watched.last.screen));
    let read_uv = vec2f(0.0, 1.0) + vec2f(1.0, -1.0) * watched.last.screen / frame.camera.size;
    let is_uv = is_hit && distance((watched.hit + frame.camera.scene_origin).xy, read_uv) < 0.01;
    let flags = IS_SURFACE + IS_HIT * u32(is_hit) + HIT_OFF_SCREEN * u32(is_hit && is_off_screen) + MET_OWN_SURFACE * u32(is_own)
        + TOOK_LIGHT * u32(brightness(trial.lit - lighting_log[index].direct) > 1e-6) + HIT_IS_UV * u32(is_uv) + trial.flags
        + HIT_IS_UNSET * u32(is_hit && all(watched.hit == -frame.camera.scene_origin)) + LEAVES_BRACKET * watched.leaves_bracket;
    march_log[index] = MarchRecord(
        pixel, flags, watched.number, direction, watched.reads, result.distance, watched.first_read, watched.last.distance,
        watched.stride, watched.later_stride,
        watched.first_far_behind, select(-1e9, watched.last.ray_depth - watched.last.scene_depth, watched.last.scene_depth > 0.0),
        select(0.0, distance(watched.hit, watched.origin + result.distance * direction), is_hit), watched.stray,
        select(0.0, dot(direction, face_normal_at(stop)), has_surface(stop)), brightness(direct_at(stop)), result.outcome,
        select(0.0, ours.distance, ours.outcome == OUTCOME_HIT), brightness(albedo_at(pixel) * ours.radiance) * dot(direction, normal),
    );
}
