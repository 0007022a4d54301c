// Casts one more real shadow ray from each pixel of a slice.

@group(0) @binding(100) var<storage, read_write> true_visibilities: array<f32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_slice(id);
    if casts_a_ray(pixel) {
        let is_blocked = shadow_ray(true_origin(pixel), sobol_pair(pixel_seed(pixel), slice.ray_number), true).found;
        let is_lit = !is_blocked && sun_cosine(face_normal_at(pixel)) > 0.0;
        let mean = &true_visibilities[index_of(pixel)];
        *mean += (f32(is_lit) - *mean) / f32(slice.rays_so_far + 1u);
    }
}
