// Screen-space global illumination: each pixel draws a direction, marches that ray through the depth buffer,
// and takes the direct light of the pixel that it hits (Sousa et al. 2011; McGuire and Mara 2014).
// The picture, the probe and the audit all call `gather_ray`.

import package::bounce::sample::{sample_ray, shade_ray};
import package::core::random::path_seed;
import package::core::ray::{Ray, ray_origin};
import package::generated::GatheredRay;
import package::techniques::ssgi::march::march;

fn gather_ray(pixel: vec2i, ray_number: u32) -> GatheredRay {
    let sampled = sample_ray(pixel, ray_number);
    let ray = Ray(ray_origin(pixel), sampled.direction, path_seed(pixel, ray_number));
    let result = march(ray);
    return shade_ray(pixel, ray, sampled, result);
}
