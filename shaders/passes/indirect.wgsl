// Casts one more ray from each pixel of a slice, and folds it into that pixel's mean.

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_slice(id);
    if !casts_a_ray(pixel) {
        return;
    }
    let ray = gather_ray(pixel, slice.ray_number);
    let untinted = estimate(vec3f(1.0), DirectionSample(ray.direction, ray.cos_theta, ray.pdf), ray.radiance);
    indirect_light[index_of(pixel)] = with_one_more(indirect_light[index_of(pixel)], untinted);
}
