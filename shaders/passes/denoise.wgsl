// Makes a few rays look like many, by borrowing those of neighbours that lie on the same surface.

struct Sweep {
    corner: vec2i, // the pixel at the textures' top left; a probe filters only a patch
    first_row: i32,
    rays: f32,
    stride: i32, // between taps, in pixels
    reach: i32, // in taps, each way
    falloff: f32, // the Gaussian's: a tap one stride away has the weight 2^−falloff
    plain_share: f32, // of the unfiltered mean in the result
}

@group(0) @binding(100) var<uniform> sweep: Sweep;
@group(0) @binding(101) var estimates: texture_2d<u32>;
@group(0) @binding(102) var estimates_out: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(103) var variance_out: texture_storage_2d<r32float, write>;
@group(0) @binding(104) var<storage, read_write> weight_log: array<f32>;

override FILTER: u32 = DENOISER_SVGF;

// Higher keeps creases sharper, and leaves curved surfaces noisier.
const NORMAL_STRICTNESS = 24.0;
// Per pixel's width off the centre's plane. Higher keeps outlines sharper.
const PLANE_STRICTNESS = 1.2;
// Per standard error of difference. Higher keeps the light's own detail, and more of its noise.
const LIGHT_STRICTNESS = 0.018;

// Joins this view's rays with those from before the camera moved.
@compute @workgroup_size(8, 8)
fn combine(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy) + sweep.corner;
    var both: Estimate;
    if is_on_screen(centre_of(pixel)) && has_surface(pixel) {
        let past = estimate_in(history_texture, pixel);
        let now = indirect_light[index_of(pixel)];
        let means = mix(now, vec4f(past.light, past.spread * past.spread), past.history / max(past.history + sweep.rays, 1e-3));
        both = Estimate(means.rgb, sqrt(means.a), depth_at(pixel), normal_at(pixel), past.history);
    }
    if all(id.xy < textureDimensions(estimates_out)) {
        textureStore(estimates_out, id.xy, pack_estimate(both));
    }
}

// The pixel that is being filtered, and the plane that it lies in.
struct Centre {
    estimate: Estimate,
    facing: f32, // its normal times its sight line
    tilt: vec2f, // how that changes from pixel to pixel
    per_width: f32,
}

// How much a neighbour's light counts. Each reason to doubt it halves the weight again.
fn tap_weight(centre: Centre, other: Estimate, offset: vec2f, stride: f32, falloff: f32) -> f32 {
    let here = centre.estimate;
    var doubt = falloff * dot(offset, offset);
    if FILTER != DENOISER_GAUSSIAN {
        let turn = other.normal - here.normal;
        let off_plane = other.depth * (centre.facing + stride * dot(centre.tilt, offset)) - here.depth * centre.facing;
        doubt += NORMAL_STRICTNESS * dot(turn, turn) + PLANE_STRICTNESS * abs(off_plane) * centre.per_width / sqrt(stride);
    }
    if FILTER == DENOISER_SVGF {
        // A difference that noise cannot explain is real detail. The first sweeps hardly heed it, since
        // neighbours that fill each other's gaps are meant to differ.
        let noise = sqrt(here.spread * here.spread + other.spread * other.spread);
        doubt += LIGHT_STRICTNESS * stride * (stride - 1.0) * abs(brightness(other.light - here.light)) / max(noise, 1e-20);
    }
    return select(0.0, exp2(-doubt), other.depth > 0.0);
}

// SVGF runs this several times on 3×3 taps, each time twice as far apart. The others run it once.
@compute @workgroup_size(8, 8)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2i(id.xy) + vec2i(0, sweep.first_row);
    let size = vec2i(textureDimensions(estimates));
    if any(place >= size) {
        return;
    }
    let pixel = place + sweep.corner;
    var result = estimate_in(estimates, place);
    if result.depth == 0.0 {
        textureStore(estimates_out, place, vec4u(0u));
        return;
    }
    let normal = face_normal_at(pixel);
    let tilt = vec2f(dot(normal, frame.camera.right), -dot(normal, frame.camera.up)) / frame.camera.focal_length;
    let centre = Centre(result, dot(normal, sight_line(centre_of(pixel))), tilt, 1.0 / pixel_width(result.depth));

    let taps = sweep; // a copy, so that the loop does not fetch it at every tap
    let reach = select(taps.reach, 1, FILTER == DENOISER_SVGF);
    let side = 2 * reach + 1;
    let per_scale = 1.0 / frame.bounce.light_scale;
    var light = vec3f(0.0);
    var weights = vec2f(0.0); // their sum, and the sum of their squares
    var spreads = vec2f(0.0); // squared, and weighted by each of those
    for (var row = -reach; row <= reach; row++) {
        for (var column = -reach; column <= reach; column++) {
            let tap = place + taps.stride * vec2i(column, row);
            let other = unpack_estimate(textureLoad(estimates, tap, 0), per_scale);
            let is_inside = all(tap >= vec2i(0)) && all(tap < size);
            let weight = select(0.0, tap_weight(centre, other, vec2f(vec2i(column, row)), f32(taps.stride), taps.falloff), is_inside);
            light += weight * other.light;
            weights += vec2f(weight, weight * weight);
            spreads += vec2f(weight, weight * weight) * other.spread * other.spread;
            if RECORDING {
                weight_log[((place.y * size.x + place.x) * side + row + reach) * side + column + reach] = weight;
            }
        }
    }
    result.light = light / weights.x;
    result.spread = sqrt(spreads.y) / weights.x;
    if taps.stride == 1 {
        // A few rays cannot tell their own variance, so the neighbours' are pooled.
        let mean = brightness(result.light);
        let variance = max(spreads.x / weights.x - mean * mean, 0.0) / max(taps.rays + result.history, 1.0);
        textureStore(variance_out, place, vec4f(variance));
        result.spread = sqrt(variance * weights.y) / weights.x;
    }
    if taps.plain_share > 0.0 {
        result.light = mix(result.light, indirect_light[index_of(pixel)].rgb, taps.plain_share);
    }
    textureStore(estimates_out, place, pack_estimate(result));
}
