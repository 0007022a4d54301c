// One sample of a pixel's bounce: the direction that it is drawn in, and the estimate that its light gives.

import package::bounce::mean::is_glossy;
import package::bounce::reflection::estimate_at;
import package::bounce::result::MarchResult;
import package::core::frame::frame;
import package::core::gbuffer::normal_at;
import package::core::material::surface_at;
import package::core::ray::{Ray, ray_origin};
import package::core::ray_settings::{makes_mistake, ray_sampling, ray_sequence};
import package::core::sampling::{DirectionSample, cosine_pdf, local_of, sample_direction};
import package::core::sequence::random_pair;
import package::core::spaces::{centre_of, view_ray};
import package::generated::{GatheredRay, OUTCOME_ESCAPED, SAMPLING_MIRROR};
import package::materials::glossy::sample_glossy;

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

// The record of a sample that follows no ray, since it has the mean radiance of the whole hemisphere at once.
// It stands along the normal, and meets nothing.
fn shade_hemisphere(pixel: vec2i, mean_radiance: vec3f) -> GatheredRay {
    let ray = Ray(ray_origin(pixel), normal_at(pixel), 0u);
    let result = MarchResult(OUTCOME_ESCAPED, 0.0, vec2i(-1), mean_radiance);
    return shade_ray(pixel, ray, DirectionSample(ray.direction, 1.0, cosine_pdf(1.0)), result);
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
