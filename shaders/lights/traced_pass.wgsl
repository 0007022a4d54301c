// Casts one more real shadow ray from each pixel of a batch.

import package::core::batch::{batch, casts_a_ray, pixel_in_batch};
import package::core::gbuffer::face_normal_at;
import package::core::random::pixel_seed;
import package::core::sobol::sobol_pair;
import package::core::spaces::index_of;
import package::lights::chosen::{sample_chosen, true_visibilities};
import package::lights::shadow_ray::shadow_ray;
import package::reference::hit::true_origin;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_batch(id);
    if casts_a_ray(pixel) {
        let sampled = sample_chosen(true_origin(pixel), face_normal_at(pixel), sobol_pair(pixel_seed(pixel), batch.ray_number));
        let lit = sampled.irradiance.x * f32(!shadow_ray(true_origin(pixel), sampled, true).found);
        let mean = &true_visibilities[index_of(pixel)];
        *mean += (lit - *mean) / f32(batch.rays_so_far + 1u);
    }
}
