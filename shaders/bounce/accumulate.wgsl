// Folds one more ray into its pixel's mean.

import package::bounce::mean::{indirect_light, is_glossy, sharp_reflections};
import package::bounce::reflection::reflected_at;
import package::core::batch::running_mean;
import package::core::sampling::DirectionSample;
import package::core::spaces::index_of;
import package::generated::GatheredRay;

fn add_to_mean(pixel: vec2i, ray: GatheredRay) {
    let reflected = reflected_at(pixel, DirectionSample(ray.direction, ray.cos_theta, ray.pdf), ray.radiance);
    let index = index_of(pixel);
    indirect_light[index] = running_mean(indirect_light[index], reflected.demodulated);
    if is_glossy() {
        sharp_reflections[index] = running_mean(sharp_reflections[index], reflected.sharp);
    }
}
