// Screen-space global illumination: each pixel draws a direction, marches that ray through the depth buffer,
// and takes the direct light of the pixel that it hits (Sousa et al. 2011; McGuire and Mara 2014).
// The picture, the probe and the audit all call `gather_ray`.

import package::core::frame::frame;
import package::core::gbuffer::normal_at;
import package::core::material::surface_at;
import package::core::random::path_seed;
import package::core::ray::{Ray, ray_origin};
import package::core::ray_settings::{makes_mistake, ray_sampling, ray_sequence};
import package::core::sampling::{DirectionSample, local_of, sample_direction};
import package::core::sequence::random_pair;
import package::core::spaces::{centre_of, view_ray};
import package::generated::{GatheredRay, SAMPLING_MIRROR};
import package::materials::glossy::sample_glossy;
import package::techniques::ssgi::bounce::is_glossy;
import package::techniques::ssgi::march::march;
import package::techniques::ssgi::reflection::estimate_at;
import package::techniques::ssgi::result::MarchResult;

fn gather_ray(pixel: vec2i, ray_number: u32) -> GatheredRay {
    let sampled = sample_ray(pixel, ray_number);
    let ray = Ray(ray_origin(pixel), sampled.direction, path_seed(pixel, ray_number));
    let result = march(ray);
    return shade_ray(pixel, ray, sampled, result);
}

// Two random numbers become a direction above the surface.
fn sample_ray(pixel: vec2i, ray_number: u32) -> DirectionSample {
    let random = random_pair(ray_sequence(), pixel, ray_number);
    let incoming = normalize(view_ray(centre_of(pixel)));
    let sampled = sample_direction(ray_sampling(), normal_at(pixel), incoming, random);
    return with_special_cases(pixel, random, sampled);
}

// The ray's record, with its estimate of the pixel's bounce light.
fn shade_ray(pixel: vec2i, ray: Ray, sampled: DirectionSample, result: MarchResult) -> GatheredRay {
    let contribution = estimate_at(pixel, sampled, result.radiance);
    return GatheredRay(
        ray.origin, sampled.pdf, ray.direction, sampled.cos_theta, result.radiance, result.outcome,
        contribution, result.distance, result.pixel,
    );
}

// A glossy surface draws from its lobes too, and a lesson can leave out the turn to world space.
fn with_special_cases(pixel: vec2i, random: vec2f, matte: DirectionSample) -> DirectionSample {
    var sampled = matte;
    if is_glossy() {
        sampled = sample_glossy(surface_at(pixel), random);
    }
    if makes_mistake(frame.mistakes.no_turn) && ray_sampling() != SAMPLING_MIRROR {
        sampled.direction = local_of(sampled.direction, normal_at(pixel));
    }
    return sampled;
}
