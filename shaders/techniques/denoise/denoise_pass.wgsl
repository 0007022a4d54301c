// Runs the filter of denoise.wgsl over the picture, or over a patch of it.

import package::core::frame::brightness;
import package::core::gbuffer::{depth_at, has_surface, normal_at};
import package::core::spaces::{centre_of, index_of, is_on_screen};
import package::generated::{AtrousIteration, DENOISER_RAE};
import package::techniques::denoise::denoise::{FILTER, filter_in, sum_taps};
import package::techniques::denoise::edge_stopping::centre_at;
import package::techniques::denoise::rae::features::predicted_strictness;
import package::techniques::denoise::texel::{FilterTexel, filter_texel_in, history_texture, pack_filter_texel};
import package::techniques::denoise::variance::pooled_variance;
import package::techniques::ssgi::bounce::indirect_light;

var<uniform> atrous_iteration: AtrousIteration;
var filter_out: texture_storage_2d<rgba32uint, write>;
var variance_out: texture_storage_2d<r32float, write>;

@compute @workgroup_size(8, 8)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    let iteration = atrous_iteration; // a copy, so that the loop does not fetch it at every tap
    let place = vec2i(id.xy) + vec2i(0, iteration.first_row);
    if any(place >= vec2i(textureDimensions(filter_in))) {
        return;
    }
    let pixel = place + iteration.corner;
    var result = filter_texel_in(filter_in, place);
    if result.depth == 0.0 {
        textureStore(filter_out, place, vec4u(0u));
        return;
    }

    var centre = centre_at(pixel, result);
    if FILTER == DENOISER_RAE {
        centre.strictness = predicted_strictness(pixel, iteration);
    }
    let sums = sum_taps(place, centre, iteration);
    result.light = sums.light / sums.weight;
    result.deviation = sqrt(sums.noise.variances) / sums.weight;
    if iteration.stride == 1 {
        let variance = pooled_variance(sums.noise, sums.weight, brightness(result.light), iteration.rays + result.history);
        textureStore(variance_out, place, vec4f(variance));
        result.deviation = sqrt(variance * sums.noise.squared_weights) / sums.weight;
    }
    // The filter fades as rays gather.
    if iteration.plain_share > 0.0 {
        result.light = mix(result.light, indirect_light[index_of(pixel)].rgb, iteration.plain_share);
    }
    textureStore(filter_out, place, pack_filter_texel(result));
}

// Joins this view's rays with those from before the camera moved.
@compute @workgroup_size(8, 8)
fn combine(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy) + atrous_iteration.corner;
    var both: FilterTexel;
    if is_on_screen(centre_of(pixel)) && has_surface(pixel) {
        let previous = filter_texel_in(history_texture, pixel);
        let now = indirect_light[index_of(pixel)];
        let means = mix(now, vec4f(previous.light, previous.deviation * previous.deviation), previous.history / max(previous.history + atrous_iteration.rays, 1e-3));
        both = FilterTexel(means.rgb, sqrt(means.a), depth_at(pixel), normal_at(pixel), previous.history);
    }
    if all(id.xy < textureDimensions(filter_out)) {
        textureStore(filter_out, id.xy, pack_filter_texel(both));
    }
}
