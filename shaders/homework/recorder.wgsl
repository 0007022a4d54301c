// What the debugger's copy of a student's program calls, to record its calls of the three tasks and its marches' steps.

import package::core::frame::frame;
import package::core::gbuffer::{normal_at, position_at};
import package::core::ray::{Ray, ray_origin};
import package::core::spaces::pixel_under;
import package::debugger::recorder::{CAPTURING, append_value, entries_logged};
import package::generated::OUTCOME_HIT;
import package::homework::calls::{MAX_BIAS, call_depth, cast_rays, plan};
import package::homework::expected::{is_sample_of_the_bounce, right_brdf, right_sunlight};
import package::homework::host::{light_direction, run, uv_of};
import package::homework::watch::{Call, is_watching, watched};
import package::techniques::ssgi::hiz::march_hiz;
import package::variant::{CallRecord, MAX_CALLS, ROLE_DIFFUSE, ROLE_LIGHT, ROLE_MARCH, SITE_MARK};

// The last element takes whatever does not fit.
@optional var<storage, read_write> call_log: array<CallRecord>;

var<private> calls_logged: u32;
var<private> reads_logged: u32;

// After each read of a texture, which may have been a march's next step.
fn record_read() {
    if !CAPTURING && is_watching && watched.reads > reads_logged {
        append_value(SITE_MARK, vec3u());
        reads_logged = watched.reads;
    }
}

fn append_call(call: CallRecord) {
    if !CAPTURING {
        call_log[min(calls_logged, MAX_CALLS)] = call;
        calls_logged++;
    }
}

fn pixel_at_uv(uv: vec2f) -> vec2i {
    return pixel_under(vec2f(uv.x, 1.0 - uv.y) * frame.camera.size);
}

fn record_term(role: u32, yours: vec3f, expected: vec3f, wi: vec3f, uv: vec2f) {
    let cosine = dot(normalize(wi), normal_at(pixel_at_uv(uv)));
    append_call(CallRecord(vec4f(yours, 1.0), vec4f(expected, 1.0), wi, cosine, uv, role, entries_logged, 0u));
}

fn record_diffuse(yours: vec3f, wi: vec3f, uv: vec2f) {
    record_term(ROLE_DIFFUSE, yours, right_brdf(pixel_at_uv(uv)), wi, uv);
}

fn record_light(yours: vec3f, uv: vec2f) {
    record_term(ROLE_LIGHT, yours, right_sunlight(pixel_at_uv(uv)), light_direction(), uv);
}

// Every march is watched, where a trace watches one.
fn watch_next_march() {
    if !CAPTURING && call_depth == 0u {
        plan.watched = cast_rays.samples;
        watched = Call();
        reads_logged = 0u;
    }
}

fn record_march(found: bool, origin: vec3f, direction: vec3f, hit: vec3f) {
    if !CAPTURING && call_depth == 0u {
        let way = normalize(direction);
        let local = origin - frame.camera.scene_origin;
        let is_own = distance(local, position_at(run.pixel)) < MAX_BIAS;
        let ray = Ray(select(local, ray_origin(run.pixel), is_own), way, 0u);
        let ours = march_hiz(ray);
        let expected = vec4f(ray.origin + ours.distance * way + frame.camera.scene_origin, f32(ours.outcome == OUTCOME_HIT));
        append_call(CallRecord(
            vec4f(hit, f32(found)), expected, direction, dot(way, normal_at(run.pixel)), uv_of(hit), ROLE_MARCH,
            entries_logged, u32(is_sample_of_the_bounce(local, way)),
        ));
    }
}
