// Adds one more real ray toward the sky to each pixel's mean: one for its diffuse light, or one for its reflection.

import package::core::batch::{batch, casts_a_ray, pixel_in_batch, running_mean};
import package::core::gbuffer::normal_at;
import package::core::interleaved::interleaved_pair;
import package::core::material::surface_at;
import package::core::spaces::index_of;
import package::lights::environment::sky::specular_tint;
import package::lights::environment::sky_sampling::{
    bright_sky_direction, choose_sky_sampler, mixed_sky_pdf, sample_sky, sky_sample
};
import package::lights::means::first_means;
import package::lights::shadow_ray::traced_visibility;
import package::materials::glossy::{glossy_pdf, sample_glossy};
import package::materials::shading_model::surface_brdf;
import package::reference::hit::true_origin;

@compute @workgroup_size(8, 8)
fn gather_diffuse(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_batch(id);
    if casts_a_ray(pixel) {
        let sampled = sample_sky(normal_at(pixel), interleaved_pair(pixel, batch.ray_number));
        let irradiance = sampled.irradiance * traced_visibility(true_origin(pixel), sampled);
        first_means[index_of(pixel)] = running_mean(first_means[index_of(pixel)], irradiance);
    }
}

@compute @workgroup_size(8, 8)
fn gather_specular(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_batch(id);
    if casts_a_ray(pixel) {
        let surface = surface_at(pixel);
        let choice = choose_sky_sampler(interleaved_pair(pixel, batch.ray_number));
        let direction = select(sample_glossy(surface, choice.random).direction, bright_sky_direction(choice.random), choice.is_bright);
        let sampled = sky_sample(surface.normal, direction, mixed_sky_pdf(direction, glossy_pdf(surface, direction)));
        let reflected = surface_brdf(surface, direction, false).specular * sampled.irradiance * traced_visibility(true_origin(pixel), sampled);
        first_means[index_of(pixel)] = running_mean(first_means[index_of(pixel)], reflected / specular_tint(surface));
    }
}
