// Monte Carlo integration of the rendering equation (Kajiya 1986): one ray's estimate of all reflected light.

import package::core::brdf::lambert_brdf;
import package::core::frame::frame;
import package::core::ray_settings::{makes_mistake, ray_sampling};
import package::core::sampling::DirectionSample;
import package::generated::SAMPLING_MIRROR;

// f · cos θ · L / pdf. Dividing by the pdf makes up for drawing some directions more than others.
fn estimate(albedo: vec3f, sampled: DirectionSample, radiance: vec3f) -> vec3f {
    return lambert_brdf(albedo) * sampled.cos_theta * radiance / sampled.pdf;
}

// The same with its two special cases: a mirror has one direction, and a lesson can leave the pdf out.
fn estimate_as_set(albedo: vec3f, sampled: DirectionSample, radiance: vec3f) -> vec3f {
    if ray_sampling() == SAMPLING_MIRROR {
        return albedo * radiance;
    }
    let pdf = select(sampled.pdf, 1.0, makes_mistake(frame.mistakes.no_pdf));
    return estimate(albedo, DirectionSample(sampled.direction, sampled.cos_theta, pdf), radiance);
}
