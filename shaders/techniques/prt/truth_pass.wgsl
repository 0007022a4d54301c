// The same light with no points and no harmonics: paths from each pixel to the sky itself.

import package::core::batch::{batch, casts_a_ray, pixel_in_batch, running_mean};
import package::core::gbuffer::normal_at;
import package::core::interleaved::interleaved_pair;
import package::core::random::{pixel_seed, white_pair};
import package::core::spaces::index_of;
import package::lights::environment::environment::environment_radiance;
import package::reference::hit::true_origin;
import package::techniques::prt::result::true_sky_light;
import package::techniques::prt::sky_path::path_to_sky;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_batch(id);
    if casts_a_ray(pixel) {
        let random = interleaved_pair(pixel, batch.ray_number);
        let path = path_to_sky(true_origin(pixel), normal_at(pixel), random, white_pair(pixel_seed(pixel), batch.ray_number));
        true_sky_light[index_of(pixel)] = running_mean(true_sky_light[index_of(pixel)], path.throughput * environment_radiance(path.direction));
    }
}
