// One ray from each pixel in a band of rows. One ray a dispatch keeps every invocation short,
// whatever the sample count.

struct Slice {
    ray_number: u32,
    rays_so_far: u32,
    first_row: u32,
    end_row: u32,
}

@group(0) @binding(41) var<uniform> slice: Slice;

fn pixel_in_slice(id: vec3u) -> vec2i {
    return vec2i(vec2u(id.x, id.y + slice.first_row));
}

fn casts_a_ray(pixel: vec2i) -> bool {
    return pixel.x < i32(frame.camera.size.x) && pixel.y < i32(slice.end_row) && has_surface(pixel);
}

// The mean of the rays so far and this slice's, and their count.
fn with_one_more(mean_so_far: vec3f, contribution: vec3f) -> vec4f {
    let mean = select(mean_so_far, contribution, slice.rays_so_far == 0u);
    let count = f32(slice.rays_so_far + 1u);
    return vec4f(mean + (contribution - mean) / count, count);
}
