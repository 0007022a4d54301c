// Casts one more ray from each pixel of a batch.

import package::core::batch::{batch, casts_a_ray, pixel_in_batch};
import package::techniques::ssgi::accumulate::add_to_mean;
import package::techniques::ssgi::gather::gather_ray;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_batch(id);
    if casts_a_ray(pixel) {
        add_to_mean(pixel, gather_ray(pixel, batch.ray_number));
    }
}
