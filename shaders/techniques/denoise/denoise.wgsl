// Denoising: a pixel takes a weighted mean of its neighbours' light, so that a few rays look like many.
// A Gaussian blur weighs them by distance alone. A joint bilateral filter (Petschnigg et al. 2004) keeps to one
// surface as well, and SVGF (Schied et al. 2017) also keeps the detail that is more than noise.

import package::core::frame::frame;
import package::core::trace_log::RECORDING;
import package::generated::{AtrousIteration, DENOISER_GAUSSIAN, DENOISER_RAE, DENOISER_SVGF};
import package::techniques::denoise::edge_stopping::{Centre, light_contrast, light_difference, normal_difference, one_sidedness, plane_distance};
import package::techniques::denoise::texel::{FilterTexel, unpack_filter_texel};
import package::techniques::denoise::variance::{NoiseSums, with_tap};

// Each filter gets a pipeline of its own.
override FILTER: u32 = DENOISER_SVGF;

// How much a neighbour counts. `offset` is in taps, which are `stride` pixels apart. Each term halves the weight again.
fn tap_weight(centre: Centre, other: FilterTexel, offset: vec2f, stride: f32, falloff: f32) -> f32 {
    var edge_stopping = falloff * dot(offset, offset);
    if FILTER != DENOISER_GAUSSIAN {
        edge_stopping += normal_difference(centre, other) + plane_distance(centre, other, offset, stride);
    }
    if FILTER == DENOISER_SVGF {
        edge_stopping += light_difference(centre, other, stride);
    }
    if FILTER == DENOISER_RAE {
        let surface = vec2f(normal_difference(centre, other), plane_distance(centre, other, offset, stride));
        edge_stopping = dot(centre.strictness, vec4f(dot(offset, offset), surface, light_contrast(centre, other)));
    }
    return select(0.0, exp2(-edge_stopping), other.depth > 0.0);
}

// Sums over a square of taps. Their weighted mean is light / weight.
struct TapSums {
    light: vec3f,
    weight: f32,
    noise: NoiseSums,
}

// SVGF is an à-trous filter: it runs this several times on 3×3 taps, each time twice as far apart.
// So is `rae`. The others run it once, on a wider square.
fn sum_taps(place: vec2i, centre: Centre, iteration: AtrousIteration) -> TapSums {
    let reach = select(iteration.reach, 1, FILTER == DENOISER_SVGF || FILTER == DENOISER_RAE);
    let side = 2 * reach + 1;
    let stride = f32(iteration.stride);
    let own = tap_at(place);
    var sums = TapSums(own.light, 1.0, with_tap(NoiseSums(), own, 1.0));
    record_weight(place, vec2i(0), reach, 1.0);
    // The other taps come in opposite pairs.
    for (var pair = 0; pair < side * side / 2; pair++) {
        let offset = vec2i(pair % side, pair / side) - reach;
        let ahead = tap_at(place + iteration.stride * offset);
        let behind = tap_at(place - iteration.stride * offset);
        var weights = vec2f(tap_weight(centre, ahead, vec2f(offset), stride, iteration.falloff), tap_weight(centre, behind, -vec2f(offset), stride, iteration.falloff));
        if FILTER == DENOISER_SVGF {
            weights *= exp2(-vec2f(one_sidedness(centre, behind, -vec2f(offset), stride), one_sidedness(centre, ahead, vec2f(offset), stride)));
        }
        let light = sums.light + weights.x * ahead.light + weights.y * behind.light;
        sums = TapSums(light, sums.weight + weights.x + weights.y, with_tap(with_tap(sums.noise, ahead, weights.x), behind, weights.y));
        record_weight(place, offset, reach, weights.x);
        record_weight(place, -offset, reach, weights.y);
    }
    return sums;
}

// Outside the picture there is no surface.
fn tap_at(place: vec2i) -> FilterTexel {
    var texel = unpack_filter_texel(textureLoad(filter_in, place, 0), 1.0 / frame.denoise.light_scale);
    texel.depth = select(0.0, texel.depth, all(vec2u(place) < textureDimensions(filter_in)));
    return texel;
}

var filter_in: texture_2d<u32>;
@optional var<storage, read_write> weight_log: array<f32>;

// For the picture of the chosen pixel's weights.
fn record_weight(place: vec2i, offset: vec2i, reach: i32, weight: f32) {
    if RECORDING {
        let side = 2 * reach + 1;
        let index = place.y * i32(textureDimensions(filter_in).x) + place.x;
        weight_log[(index * side + offset.y + reach) * side + offset.x + reach] = weight;
    }
}
