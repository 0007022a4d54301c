// One ray from each pixel in a band of rows. One ray a dispatch keeps every invocation short,
// whatever the sample count.

struct Slice {
    ray_number: u32,
    rays_so_far: u32,
    first_row: u32,
    end_row: u32,
}

@group(0) @binding(41) var<uniform> slice: Slice;

// Neighbouring invocations run in lockstep, so all wait for the longest march among them. They
// are given pixels from eight blocks side by side, whose rays go roughly the same way.
fn pixel_in_slice(id: vec3u) -> vec2i {
    let plain = vec2u(id.x, id.y + slice.first_row);
    let block = vec2u(((plain.x >> 6u) << 3u) + (plain.x & 7u), plain.y >> 3u);
    let seat = vec2u(plain.x >> 3u, plain.y) & vec2u(7u);
    return vec2i(select(plain, (block << vec2u(3u)) + (seat ^ shuffle_of(block)), frame.bounce.sequence == SEQUENCE_SOBOL));
}

fn casts_a_ray(pixel: vec2i) -> bool {
    return pixel.x < i32(frame.camera.size.x) && pixel.y < i32(slice.end_row) && has_surface(pixel);
}

// The means of the rays so far and this slice's: of their light, and of its squared brightness.
fn with_one_more(means_so_far: vec4f, light: vec3f) -> vec4f {
    let ray = vec4f(light, brightness(light) * brightness(light));
    let means = select(means_so_far, ray, slice.rays_so_far == 0u);
    return means + (ray - means) / f32(slice.rays_so_far + 1u);
}
