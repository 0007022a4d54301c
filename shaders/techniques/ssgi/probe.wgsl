// Casts some of one pixel's rays again, with the log switched on.

import package::core::frame::frame;
import package::core::gbuffer::{albedo_at, depth_at, has_surface, normal_at, position_at};
import package::core::probe::probe;
import package::core::ray::{Ray, ray_origin};
import package::core::sampling::{DirectionSample, cosine_pdf, local_of, sample_direction};
import package::core::sequence::random_pair;
import package::core::spaces::{centre_of, view_ray};
import package::core::trace_log::{next_log_entry, step_length};
import package::generated::{INFINITELY_FAR, RayRecord, Sample, SurfaceRecord, Truth};
import package::lights::chosen::shadow_texel;
import package::lights::direct::{direct_at, light_at_pixel, visibility_at};
import package::lights::light::light_cosine;
import package::reference::bvh::{NO_OBJECT, first_visible_hit, object_of};
import package::techniques::ssgi::gather::{gather_ray, shade_ray};
import package::techniques::ssgi::march::march;
import package::techniques::ssgi::ray_log::{open_log, ray_log};
import package::techniques::ssgi::shown::shown_direct;
import package::techniques::ssgi::verdict::judge;

var<storage, read_write> surface_log: SurfaceRecord;

var<storage, read_write> sample_log: array<Sample>;

// How the pixel's first rays are drawn, without marching them.
@compute @workgroup_size(32)
fn record_sample(@builtin(global_invocation_id) id: vec3u) {
    let random = random_pair(frame.rays.sequence, probe.pixel, id.x);
    let up = vec3f(0.0, 0.0, 1.0);
    sample_log[id.x] = Sample(random, local_of(sample_direction(frame.rays.sampling, up, -up, random).direction, up));
}

@compute @workgroup_size(1)
fn record_surface() {
    let pixel = probe.pixel;
    let light = light_at_pixel(pixel);
    surface_log = SurfaceRecord(
        position_at(pixel), depth_at(pixel), normal_at(pixel), visibility_at(pixel),
        albedo_at(pixel), light_cosine(light, normal_at(pixel)), direct_at(pixel), light.irradiance,
        shadow_texel(pixel),
        textureLoad(shown_direct, pixel, 0).rgb,
    );
}

// Not one ray a workgroup: software Vulkan runs a workgroup's unused lanes through loops too,
// where they read zeros, never finish, and use up its limit on iterations.
@compute @workgroup_size(32)
fn record_ray(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&ray_log) || !has_surface(probe.pixel) {
        return;
    }
    let log_start = open_log(id.x);
    let ray = gather_ray(probe.pixel, probe.first_ray + id.x);
    ray_log[id.x] = RayRecord(ray, Truth(), next_log_entry - log_start, NO_OBJECT, step_length, 1u, vec4f());
}

// Another march's ray, to compare the two.
@compute @workgroup_size(32)
fn record_given_ray(@builtin(global_invocation_id) id: vec3u) {
    if id.x > 0u || !has_surface(probe.pixel) {
        return;
    }
    let log_start = open_log(0u);
    let cos_theta = dot(probe.direction, normal_at(probe.pixel));
    let ray = Ray(ray_origin(probe.pixel), probe.direction, 0u);
    let gathered = shade_ray(probe.pixel, ray, DirectionSample(ray.direction, cos_theta, cosine_pdf(cos_theta)), march(ray));
    ray_log[0] = RayRecord(gathered, Truth(), next_log_entry - log_start, NO_OBJECT, step_length, 1u, vec4f());
}

// Whichever march logged them, the rays are judged alike.
@compute @workgroup_size(32)
fn judge_ray(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&ray_log) && has_surface(probe.pixel) && ray_log[id.x].rays_per_run > 0u {
        let record = &ray_log[id.x];
        step_length = record.step_length;
        record.truth = judge(probe.pixel, probe.first_ray + id.x, record.ray);
        record.stopped_at_object = object_seen_at(record.ray.hit_pixel);
    }
}

// The GBuffer does not say which object a pixel shows, so ask the triangles.
fn object_seen_at(pixel: vec2i) -> u32 {
    let seen = first_visible_hit(view_ray(centre_of(pixel)), INFINITELY_FAR);
    return select(NO_OBJECT, object_of(seen), seen.found && pixel.x >= 0);
}
