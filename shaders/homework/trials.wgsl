// The grader's runs of a student's shader, on a sparse grid of pixels. A driver compiles these anew for each student,
// so they do no more than run it. `examine.wgsl` does the rest.

import package::core::frame::frame;
import package::core::spaces::{centre_of, view_ray};
import package::homework::calls::{NO_CALL, cast_rays, plain_plan};
import package::homework::grid::{examination, examined_pixel, is_examined, lighting_log, march_trials};
import package::homework::host::{is_given_up, light_direction, other_sun, run, unsupplied};
import package::homework::run::{begin_run, for_samples, march_alone, run_main, steered_plan};
import package::homework::watch::watched;
import package::variant::{
    ALL_ANSWERED, CASTS_FROM_HITS, CASTS_MIRROR_RAY, CASTS_SUN_RAY, HAS_NAN, IS_SURFACE, REPEATS_ITS_RAY,
    student_terms
};

// Their march never runs here, so a fault in it cannot be taken for one in their lighting. In the first attempt every
// ray misses. In the next four, our march answers one of their samples each, and in the last all four.
@compute @workgroup_size(64)
fn try_lighting(@builtin(global_invocation_id) id: vec3u) {
    let index = examination.first + id.x;
    let pixel = examined_pixel(index);
    if !is_examined(index) || is_given_up() {
        return;
    }
    unsupplied = examination.unsupplied;
    other_sun = examination.other_sun;
    let record = &lighting_log[index];
    let attempt = examination.attempt;
    var plan = for_samples(pixel, plain_plan(0u, NO_CALL));
    plan.answered = vec4u(0u, 1u, max(record.samples, 4u) - vec2u(2u, 1u));
    plan.answers = array(answer(index, 0u), answer(index, 1u), answer(index, 2u), answer(index, 3u));
    let light = run_main(pixel, 0u, plan);
    record.lit = light;
    record.flags |= IS_SURFACE + HAS_NAN * u32(run.has_nan || cast_rays.has_nan) + CASTS_FROM_HITS * u32(cast_rays.casts_from_hits);
    if attempt == 0u {
        record.direct = light;
        record.samples = cast_rays.samples;
        record.calls = cast_rays.calls;
        record.sectors = cast_rays.sectors;
        record.mean_cosine = cast_rays.cosine_sum / f32(max(cast_rays.samples, 1u));
        record.origin_error = cast_rays.origin_error;
        record.flags |= REPEATS_ITS_RAY * u32(cast_rays.repeats_its_ray) + CASTS_MIRROR_RAY * u32(cast_rays.mirror_rays > 0u)
            + CASTS_SUN_RAY * u32(cast_rays.sun_rays > 0u);
        for (var slot = 0u; slot < 4u; slot++) {
            record.rays[slot].origin = cast_rays.kept_origins[slot];
            record.rays[slot].direction = cast_rays.kept[slot].xyz;
            record.rays[slot].call = u32(cast_rays.kept[slot].w);
        }
        let uv = centre_of(pixel) / frame.camera.size;
        begin_run(pixel, 0u, plain_plan(0u, NO_CALL));
        record.terms = student_terms(normalize(light_direction()), -normalize(view_ray(centre_of(pixel))), vec2f(uv.x, 1.0 - uv.y));
    } else if attempt < ALL_ANSWERED {
        record.rays[attempt - 1u].lit = light;
    }
}

fn answer(index: u32, slot: u32) -> vec4f {
    let ray = &lighting_log[index].rays[slot];
    let is_its_turn = examination.attempt == slot + 1u || examination.attempt == ALL_ANSWERED;
    return vec4f(ray.lands_on.position, 1.0) * f32(is_its_turn && ray.distance > 0.0);
}

// Set where `main` casts no ray.
override MARCHES_ALONE: bool = false;

// Their march is called from `main`, where its origin may get a bias: for the first sampled ray, or else for any ray.
@compute @workgroup_size(64)
fn try_march(@builtin(global_invocation_id) id: vec3u) {
    let index = examination.first + id.x;
    let pixel = examined_pixel(index);
    if !is_examined(index) || is_given_up() {
        return;
    }
    unsupplied = examination.unsupplied;
    let trial = &march_trials[index];
    var plan = steered_plan(trial.direction, trial.shift);
    if MARCHES_ALONE {
        march_alone(pixel, 0u, plan);
    } else {
        if lighting_log[index].samples > 0u {
            plan = for_samples(pixel, plan);
        }
        trial.lit = run_main(pixel, 0u, plan);
    }
    trial.watched = watched;
}
