// Marches one given ray from the chosen pixel, so that two marches can be compared on it.

import package::bounce::ray_log::{open_log, ray_log};
import package::bounce::sample::shade_ray;
import package::core::gbuffer::{has_surface, normal_at};
import package::core::probe::probe;
import package::core::ray::{Ray, ray_origin};
import package::core::sampling::{DirectionSample, cosine_pdf};
import package::core::trace_log::{next_log_entry, step_length};
import package::generated::{RayRecord, Truth};
import package::reference::bvh::NO_OBJECT;
import package::techniques::ssgi::march::march;

@compute @workgroup_size(32)
fn record_given_ray(@builtin(global_invocation_id) id: vec3u) {
    if id.x > 0u || !has_surface(probe.pixel) {
        return;
    }
    let log_start = open_log(0u);
    let cos_theta = dot(probe.direction, normal_at(probe.pixel));
    let ray = Ray(ray_origin(probe.pixel), probe.direction, 0u);
    let gathered = shade_ray(probe.pixel, ray, DirectionSample(ray.direction, cos_theta, cosine_pdf(cos_theta)), march(ray));
    ray_log[0] = RayRecord(gathered, Truth(), next_log_entry - log_start, NO_OBJECT, step_length, 1u, vec4f(), vec3f());
}
