// Casts one more ray from each pixel of a slice, and folds it into that pixel's mean.

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_slice(id);
    if !casts_a_ray(pixel) {
        return;
    }
    let ray = gather_ray(pixel, slice.ray_number);
    let reflected = reflected_at(pixel, DirectionSample(ray.direction, ray.cos_theta, ray.pdf), ray.radiance);
    let index = index_of(pixel);
    indirect_light[index] = with_one_more(indirect_light[index], reflected.untinted);
    if is_glossy() {
        sharp_reflections[index] = with_one_more(sharp_reflections[index], reflected.sharp);
    }
}
