// Denoising: a pixel takes a weighted mean of its neighbours' light, so that a few rays look like many.
// A Gaussian blur weighs them by distance alone. A joint bilateral filter (Petschnigg et al. 2004) keeps to one
// surface as well, and SVGF (Schied et al. 2017) also keeps the detail that is more than noise.

import package::core::frame::frame;
import package::core::trace_log::RECORDING;
import package::generated::{AtrousIteration, DENOISER_GAUSSIAN, DENOISER_RAE, DENOISER_SVGF};
import package::techniques::denoise::edge_stopping::{Centre, light_contrast, light_difference, normal_difference, one_sidedness, plane_distance};
import package::techniques::denoise::regression::{Moments, Regression, first_order_regression, regression_factor, with_offset};
import package::techniques::denoise::texel::{FilterTexel, unpack_filter_texel};
import package::techniques::denoise::variance::{NoiseSums, with_tap};

// Each filter gets a pipeline of its own.
override FILTER: u32 = DENOISER_SVGF;

// How often a neighbour's weight is halved. `offset` is in taps, which are `stride` pixels apart.
fn edge_stopping(centre: Centre, other: FilterTexel, offset: vec2f, stride: f32, falloff: f32) -> f32 {
    let surface = vec2f(normal_difference(centre, other), plane_distance(centre, other, offset, stride));
    let distance = dot(offset, offset);
    switch FILTER {
        case DENOISER_GAUSSIAN: { return falloff * distance; }
        case DENOISER_SVGF: { return falloff * distance + surface.x + surface.y + light_difference(centre, other, stride); }
        case DENOISER_RAE: { return dot(centre.strictness, vec4f(distance, surface, light_contrast(centre, other))); }
        default: { return falloff * distance + surface.x + surface.y; }
    }
}

fn tap_weight(other: FilterTexel, halvings: f32) -> f32 {
    return select(0.0, exp2(-halvings), other.depth > 0.0);
}

// Sums over a square of taps. Their weighted mean is light / weight.
struct TapSums {
    light: vec3f,
    weight: f32,
    noise: NoiseSums,
}

fn with_weighted_tap(sums: TapSums, tap: FilterTexel, weight: f32) -> TapSums {
    return TapSums(sums.light + weight * tap.light, sums.weight + weight, with_tap(sums.noise, tap, weight));
}

// `rae` is an à-trous filter: it runs this several times on 3×3 taps, each time twice as far apart.
// The Gaussian and bilateral filters run it once, on a wider square.
fn sum_taps(place: vec2i, centre: Centre, iteration: AtrousIteration) -> TapSums {
    if FILTER == DENOISER_SVGF {
        return sum_svgf_taps(place, centre, iteration);
    }
    let reach = select(iteration.reach, 1, FILTER == DENOISER_RAE);
    var sums: TapSums;
    for (var y = -reach; y <= reach; y++) {
        for (var x = -reach; x <= reach; x++) {
            let offset = vec2i(x, y);
            let tap = tap_at(place + iteration.stride * offset);
            let weight = tap_weight(tap, edge_stopping(centre, tap, vec2f(offset), f32(iteration.stride), iteration.falloff));
            sums = with_weighted_tap(sums, tap, weight);
            record_weight(place, offset, reach, weight);
        }
    }
    return sums;
}

// SVGF is à-trous too. It weighs all its taps before it sums them, so that it can keep them balanced about the centre.
// They are written out, since software Vulkan takes twice as long over an array.
fn sum_svgf_taps(place: vec2i, centre: Centre, iteration: AtrousIteration) -> TapSums {
    let across = tap_pair(place, centre, iteration, vec2i(1, 0));
    let down = tap_pair(place, centre, iteration, vec2i(0, 1));
    let falling = tap_pair(place, centre, iteration, vec2i(1, 1));
    let rising = tap_pair(place, centre, iteration, vec2i(1, -1));

    var moments = with_offset(Moments(), vec2f(0.0), vec2f(1.0, 0.0));
    moments = with_offset(moments, across.offset, across.weights);
    moments = with_offset(moments, down.offset, down.weights);
    moments = with_offset(moments, falling.offset, falling.weights);
    moments = with_offset(moments, rising.offset, rising.weights);
    let regression = first_order_regression(moments, f32(iteration.stride));

    let own_weight = regression_factor(regression, vec2f(0.0));
    record_weight(place, vec2i(0), 1, own_weight);
    var sums = with_weighted_tap(TapSums(), centre.texel, own_weight);
    sums = with_pair(sums, place, across, regression);
    sums = with_pair(sums, place, down, regression);
    sums = with_pair(sums, place, falling, regression);
    return with_pair(sums, place, rising, regression);
}

// Two taps on opposite sides of the centre.
struct TapPair {
    offset: vec2f, // of the first
    ahead: FilterTexel,
    behind: FilterTexel,
    weights: vec2f,
}

fn tap_pair(place: vec2i, centre: Centre, iteration: AtrousIteration, direction: vec2i) -> TapPair {
    let ahead = tap_at(place + iteration.stride * direction);
    let behind = tap_at(place - iteration.stride * direction);
    let offset = vec2f(direction);
    let stride = f32(iteration.stride);
    let halvings = vec2f(
        edge_stopping(centre, ahead, offset, stride, iteration.falloff) + one_sidedness(centre, behind, -offset, stride),
        edge_stopping(centre, behind, -offset, stride, iteration.falloff) + one_sidedness(centre, ahead, offset, stride),
    );
    return TapPair(offset, ahead, behind, vec2f(tap_weight(ahead, halvings.x), tap_weight(behind, halvings.y)));
}

fn with_pair(sums: TapSums, place: vec2i, pair: TapPair, regression: Regression) -> TapSums {
    let weights = pair.weights * vec2f(regression_factor(regression, pair.offset), regression_factor(regression, -pair.offset));
    record_weight(place, vec2i(pair.offset), 1, weights.x);
    record_weight(place, -vec2i(pair.offset), 1, weights.y);
    return with_weighted_tap(with_weighted_tap(sums, pair.ahead, weights.x), pair.behind, weights.y);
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
