// Records one pixel's surface and how its rays are drawn, and judges the rays that an estimator has logged.

import package::bounce::ray_log::ray_log;
import package::bounce::shown::shown_direct;
import package::bounce::verdict::judge;
import package::core::frame::frame;
import package::core::gbuffer::{albedo_at, depth_at, has_surface, normal_at, position_at};
import package::core::probe::probe;
import package::core::sampling::{local_of, sample_direction};
import package::core::sequence::random_pair;
import package::core::spaces::{centre_of, view_ray};
import package::core::trace_log::step_length;
import package::generated::{INFINITELY_FAR, Sample, SurfaceRecord};
import package::lights::chosen::shadow_texel;
import package::lights::direct::{direct_at, light_at_pixel, visibility_at};
import package::lights::light::light_cosine;
import package::reference::bvh::{NO_OBJECT, first_visible_hit, object_of};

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
