// One shadow ray for all the lamps that have no shadow map. A lamp is chosen in proportion to its light, and the
// ratio of shadowed to unshadowed light (Heitz et al. 2018) is then the visibility of them all.

import package::core::batch::{batch, casts_a_ray, pixel_in_batch, running_mean};
import package::core::frame::{brightness, frame};
import package::core::gbuffer::normal_at;
import package::core::interleaved::interleaved_pair;
import package::core::random::{pixel_seed, white_pair};
import package::core::spaces::index_of;
import package::lights::lamps::lamp::sample_lamp;
import package::lights::lamps::shadow_map::has_traced_shadow;
import package::lights::lamps::tiles::next_lamp;
import package::lights::light_sample::LightSample;
import package::lights::means::{first_means, second_means};
import package::lights::shadow_ray::traced_visibility;
import package::reference::hit::true_origin;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_batch(id);
    if !casts_a_ray(pixel) {
        return;
    }
    let origin = true_origin(pixel);
    let on_lamp = white_pair(pixel_seed(pixel), batch.ray_number);
    var random = interleaved_pair(pixel, batch.ray_number).x;
    var chosen: LightSample;
    var total = 0.0;
    for (var index = next_lamp(pixel, 0u); index < frame.lamps.count; index = next_lamp(pixel, index + 1u)) {
        let sampled = sample_lamp(index, origin, normal_at(pixel), on_lamp);
        let weight = select(0.0, brightness(sampled.irradiance), has_traced_shadow(index));
        total += weight;
        // What is left of the random number serves for the next lamp.
        let chance = weight / max(total, 1e-30);
        if random < chance {
            chosen = sampled;
        }
        random = min(select((random - chance) / max(1.0 - chance, 1e-12), random / max(chance, 1e-30), random < chance), 0.999999);
    }
    let colour = chosen.irradiance / max(brightness(chosen.irradiance), 1e-30);
    let index = index_of(pixel);
    first_means[index] = running_mean(first_means[index], colour * traced_visibility(origin, chosen));
    second_means[index] = running_mean(second_means[index], colour);
}
