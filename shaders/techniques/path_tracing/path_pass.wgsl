// Adds one more path to each pixel's mean, or records one pixel's paths.

import package::core::batch::{batch, casts_a_ray, pixel_in_batch, running_mean};
import package::core::gbuffer::has_surface;
import package::core::probe::probe;
import package::core::spaces::index_of;
import package::generated::PathRecord;
import package::techniques::path_tracing::path_light::{logged_path, path_light, path_parts};
import package::techniques::path_tracing::path_tracer::trace_path;
import package::techniques::path_tracing::result::{path_means, path_part_means, pixel_paths};

@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_batch(id);
    if casts_a_ray(pixel) {
        trace_path(pixel, batch.ray_number);
        let index = index_of(pixel);
        path_means[index] = running_mean(path_means[index], path_light);
        path_part_means[index] += (path_parts - path_part_means[index]) / f32(batch.rays_so_far + 1u);
    }
}

@compute @workgroup_size(32)
fn trace_from_pixel(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&pixel_paths) && has_surface(probe.pixel) {
        trace_path(probe.pixel, id.x);
        pixel_paths[id.x] = mat2x4f(vec4f(path_light, 0.0), path_parts);
    }
}

var<storage, read_write> path_log: array<PathRecord>;

@compute @workgroup_size(32)
fn record_paths(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&path_log) && has_surface(probe.pixel) {
        trace_path(probe.pixel, id.x);
        path_log[id.x] = logged_path;
    }
}
