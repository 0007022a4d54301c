// Completes a recorded run: the pixel's surface and light, and what is right for each call that `recorder.wgsl` logged.

import package::core::frame::frame;
import package::core::gbuffer::{normal_at, position_at};
import package::core::ray::{Ray, ray_origin};
import package::core::spaces::pixel_under;
import package::generated::{OUTCOME_HIT, RecordingRequest};
import package::homework::calls::MAX_BIAS;
import package::homework::expected::{is_sample_of_the_bounce, right_brdf, right_sunlight};
import package::homework::host::{camera_position, light_direction, light_irradiance, run, uv_of};
import package::homework::surface::surface_sample;
import package::techniques::ssgi::hiz::march_hiz;
import package::variant::{CallRecord, MAX_CALLS, ROLE_DIFFUSE, ROLE_LIGHT, ROLE_MARCH, RecordingTotals};

var<uniform> request: RecordingRequest;
var<storage, read_write> totals: RecordingTotals;
var<storage, read_write> call_log: array<CallRecord>;

@compute @workgroup_size(64)
fn expect(@builtin(global_invocation_id) id: vec3u) {
    run.pixel = request.pixel;
    if id.x == 0u {
        totals.to_sun = normalize(light_direction());
        totals.irradiance = light_irradiance();
        totals.camera = camera_position();
        totals.surface = surface_sample(run.pixel);
    }
    if id.x >= min(totals.calls, MAX_CALLS) {
        return;
    }
    var call = call_log[id.x];
    call.direction = select(call.direction, light_direction(), call.role == ROLE_LIGHT);
    call.uv = select(call.origin.xy, uv_of(call.yours.xyz), call.role == ROLE_MARCH);
    let pixel = pixel_under(vec2f(call.uv.x, 1.0 - call.uv.y) * frame.camera.size);
    let way = normalize(call.direction);
    call.lands_on = surface_sample(pixel);
    call.cosine = dot(way, normal_at(select(pixel, run.pixel, call.role == ROLE_MARCH)));
    call.expected = vec4f(select(right_sunlight(pixel), right_brdf(pixel), call.role == ROLE_DIFFUSE), 1.0);
    if call.role == ROLE_MARCH {
        let local = call.origin - frame.camera.scene_origin;
        let is_own = distance(local, position_at(run.pixel)) < MAX_BIAS;
        let ray = Ray(select(local, ray_origin(run.pixel), is_own), way, 0u);
        let ours = march_hiz(ray);
        call.expected = vec4f(ray.origin + ours.distance * way + frame.camera.scene_origin, f32(ours.outcome == OUTCOME_HIT));
        call.is_sample = u32(is_sample_of_the_bounce(local, way));
    }
    call_log[id.x] = call;
}
