// Shows a view on screen, or hands out its raw values.
// `view_value`, `view_covers` and `view_encoding` are written from the table in src/render/views/table.rs.

// Each view gets a shader of its own, which binds only what that view reads.

struct Display {
    low: vec3f, // the values at the two ends of the colours
    follows_depths: u32, // then they are multiples of the picture's nearest and farthest depth
    high: vec3f,
    marks_negatives: u32,
    corner: vec2f, // of the region to draw
    region: vec2f,
    whole: vec2f, // the view's size
    channel: i32, // −1 for all three
    encoding: u32, // of the stored layers
    tone_map: u32,
    pyramid_level: u32,
    cause: u32,
    has_backdrop: u32,
    ramp: array<vec4f, 5>,
}

@group(0) @binding(100) var<uniform> display: Display;
@group(0) @binding(101) var picture_out: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(102) var layer_out: texture_storage_2d<rgba32float, write>;
@group(0) @binding(104) var kept_layer: texture_2d<f32>;
@group(0) @binding(105) var subtracted_layer: texture_2d<f32>;
// The bits of the largest 1/depth and the largest depth, which sort as the floats do.
@group(0) @binding(103) var<storage, read_write> depth_extremes: array<atomic<u32>, 2>;

const BACKGROUND = vec3f(0.055, 0.063, 0.078);

@group(0) @binding(109) var variance_texture: texture_2d<f32>;

fn reference_at(pixel: vec2i) -> vec3f {
    return sum_of(direct_at(pixel), true_bounce_at(pixel), pixel);
}

// A student's rays are not the truth's, so only then does their noise stay in it.
fn error_at(pixel: vec2i) -> vec3f {
    return select(bounce_error_at(pixel), final_at(pixel) - reference_at(pixel), is_on(frame.recipe.shows_student));
}

@group(0) @binding(110) var<storage, read_write> true_visibilities: array<f32>;

// Black unless the filter is VSSM.
fn moments_at(texel: vec2i) -> vec3f {
    let moments = depth_moments(centre_of(texel), square_radius(8.0));
    let shown = vec3f(moments.x, moments.y + moments.x * moments.x, 8.0 * sqrt(moments.y));
    return select(vec3f(0.0), shown, textureDimensions(moment_sums).x > 1u);
}

// The nearest depth in the pyramid's cell over this pixel; 0 if it holds no surface.
fn pyramid_depth_at(pixel: vec2i) -> f32 {
    return nearest_depth(slab_at(pixel, display.pyramid_level));
}

// Alpha is above 0 where either layer shows something.
fn stored_at(pixel: vec2i) -> vec4f {
    return layer_at(kept_layer, pixel) - layer_at(subtracted_layer, pixel) * vec4f(1.0, 1.0, 1.0, -1.0);
}

// A layer of another size is scaled to this view's height, about its centre.
fn layer_at(layer: texture_2d<f32>, pixel: vec2i) -> vec4f {
    let size = vec2f(textureDimensions(layer));
    let place = (centre_of(pixel) - 0.5 * display.whole) * (size.y / display.whole.y) + 0.5 * size;
    return select(vec4f(0.0), textureLoad(layer, vec2i(place), 0), all(place >= vec2f(0.0)) && all(place < size));
}

// The view's pixel under a point of an output of this size.
fn pixel_for(point: vec2f, size: vec2u) -> vec2i {
    return vec2i(display.corner + point * (display.region / vec2f(size)));
}

@compute @workgroup_size(8, 8)
fn capture(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(layer_out);
    if all(id.xy < size) {
        let pixel = pixel_for(vec2f(id.xy) + 0.5, size);
        textureStore(layer_out, id.xy, select(vec4f(0.0), vec4f(view_value(pixel), 1.0), view_covers(pixel)));
    }
}

@compute @workgroup_size(8, 8)
fn draw(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(picture_out);
    if any(id.xy >= size) {
        return;
    }
    // A thumbnail averages a few of the pixels that it stands for.
    let taps = clamp(i32(ceil(display.region.y / f32(size.y))), 1, 3);
    var sum = vec3f(0.0);
    for (var tap = 0; tap < taps * taps; tap++) {
        let within = (vec2f(vec2i(tap % taps, tap / taps)) + 0.5) / f32(taps);
        sum += colour_of(pixel_for(vec2f(id.xy) + within, size));
    }
    textureStore(picture_out, id.xy, vec4f(sum / f32(taps * taps), 1.0));
}

// With no environment, only the fog.
fn sky_behind(pixel: vec2i) -> vec3f {
    let sky = environment_radiance(normalize(sight_line(centre_of(pixel))));
    return select(frame.recipe.fog_colour, sky, frame.ambient.strength > 0.0 || frame.recipe.fog == FOG_NONE);
}

// Brings light of any strength into 0 to 1. The last is Narkowicz's fit of the ACES film curve.
fn tone_mapped(light: vec3f) -> vec3f {
    switch display.tone_map {
        case TONE_MAP_REINHARD: { return light / (1.0 + light); }
        case TONE_MAP_ACES: { return light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14); }
        default: { return light; }
    }
}

fn colour_of(pixel: vec2i) -> vec3f {
    if !view_covers(pixel) {
        return select(BACKGROUND, encode(sky_behind(pixel), pixel), is_on(display.has_backdrop));
    }
    let parts = view_value(pixel);
    let value = select(parts, vec3f(parts[max(display.channel, 0)]), display.channel >= 0);
    // By the bits, since a compiler may assume that a float is always a number.
    const INFINITY_BITS = vec3u(0x7f800000u);
    let size_bits = bitcast<vec3u>(value) & vec3u(0x7fffffffu);
    if any(size_bits >= INFINITY_BITS) {
        return select(ODD_COLOURS[1], ODD_COLOURS[0], any(size_bits > INFINITY_BITS));
    }
    if is_on(display.marks_negatives) && any(value < vec3f(0.0)) {
        return ODD_COLOURS[2];
    }
    return encode(value, pixel);
}

fn encode(value: vec3f, pixel: vec2i) -> vec3f {
    let share = saturate(tone_mapped(clamp((value - display.low) / (display.high - display.low), vec3f(0.0), vec3f(1e6))));
    switch view_encoding() {
        case ENCODING_GAMMA, ENCODING_OUTCOMES, ENCODING_VERDICTS: { return pow(share, vec3f(1.0 / 2.2)); }
        case ENCODING_DEPTH: { return ramp(select(share.x, share_by_ratio(value.x), display.low.x > 0.0)); }
        case ENCODING_RAMP, ENCODING_NEAR_IS_BRIGHT: { return ramp(share.x); }
        case ENCODING_ROOT_RAMP: {
            return ramp(sqrt(share.x));
        }
        case ENCODING_SIGNED: {
            let most = 2.0 * max(share.r, max(share.g, share.b)) - 1.0;
            let least = 2.0 * min(share.r, min(share.g, share.b)) - 1.0;
            let signed = select(least, most, most >= -least);
            return ramp(0.5 + 0.5 * sign(signed) * sqrt(abs(signed)));
        }
        case ENCODING_HIGHLIGHT: {
            let picture = 0.3 * pow(saturate(brightness(backdrop_light(pixel))), 1.0 / 2.2);
            return mix(vec3f(picture), display.ramp[4].rgb, sqrt(share.x));
        }
        default: { return share; }
    }
}

fn ramp(share: f32) -> vec3f {
    let stop = min(u32(share * 4.0), 3u);
    return mix(display.ramp[stop].rgb, display.ramp[stop + 1u].rgb, share * 4.0 - f32(stop));
}

fn share_by_ratio(depth: f32) -> f32 {
    let measured = vec2f(1.0 / bitcast<f32>(atomicLoad(&depth_extremes[0])), bitcast<f32>(atomicLoad(&depth_extremes[1])));
    let ends = vec2f(display.low.x, display.high.x) * select(vec2f(1.0), measured, is_on(display.follows_depths));
    return saturate(log(depth / ends.x) / max(log(ends.y / ends.x), 1e-4));
}

@compute @workgroup_size(64)
fn measure_depths(@builtin(global_invocation_id) id: vec3u) {
    let row = i32(id.x);
    if row >= i32(frame.camera.size.y) {
        return;
    }
    var largest = vec2f(0.0);
    for (var column = 0; column < i32(frame.camera.size.x); column++) {
        let depth = depth_at(vec2i(column, row));
        if depth > 0.0 {
            largest = max(largest, vec2f(1.0 / depth, depth));
        }
    }
    atomicMax(&depth_extremes[0], bitcast<u32>(largest.x));
    atomicMax(&depth_extremes[1], bitcast<u32>(largest.y));
}
