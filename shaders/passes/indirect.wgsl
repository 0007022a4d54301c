// Casts one more ray from each pixel in a band of rows, and folds it into that pixel's mean.
// One ray a dispatch keeps every invocation short, whatever the sample count.

struct Slice {
    ray_number: u32,
    rays_so_far: u32,
    first_row: u32,
    end_row: u32,
}

@group(0) @binding(100) var<uniform> slice: Slice;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(vec2u(id.x, id.y + slice.first_row));
    if pixel.x >= i32(camera.size.x) || pixel.y >= i32(slice.end_row) || !has_surface(pixel) {
        return;
    }
    let contribution = gather_ray(pixel, slice.ray_number).contribution;
    let mean = indirect_light[index_of(pixel)].rgb;
    let count = f32(slice.rays_so_far + 1u);
    indirect_light[index_of(pixel)] = vec4f(mean + (contribution - mean) / count, count);
}
