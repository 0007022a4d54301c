// One ray from each pixel in a band of rows. One ray a dispatch keeps every invocation short,
// whatever the sample count.

import package::core::frame::{brightness, frame};
import package::core::gbuffer::has_surface;
import package::core::interleaved::block_permutation;
import package::core::ray_settings::ray_sequence;
import package::generated::{RayBatch, SEQUENCE_SOBOL};

var<uniform> batch: RayBatch;

// Neighbouring invocations run in lockstep, so all wait for the longest march among them. They
// are given pixels from eight blocks side by side, whose rays go roughly the same way.
fn pixel_in_batch(id: vec3u) -> vec2i {
    let plain = vec2u(id.x, id.y + batch.first_row);
    let block = vec2u(((plain.x >> 6u) << 3u) + (plain.x & 7u), plain.y >> 3u);
    let slot = vec2u(plain.x >> 3u, plain.y) & vec2u(7u);
    return vec2i(select(plain, (block << vec2u(3u)) + (slot ^ block_permutation(block)), ray_sequence() == SEQUENCE_SOBOL));
}

fn casts_a_ray(pixel: vec2i) -> bool {
    return pixel.x < i32(frame.camera.size.x) && pixel.y < i32(batch.end_row) && has_surface(pixel);
}

// The means of the rays so far and this batch's: of their light, and of its squared brightness.
fn running_mean(means_so_far: vec4f, light: vec3f) -> vec4f {
    let ray = vec4f(light, brightness(light) * brightness(light));
    let means = select(means_so_far, ray, batch.rays_so_far == 0u);
    return means + (ray - means) / f32(batch.rays_so_far + 1u);
}
