// Shows a view on screen, or hands out its raw values.
// `view_value`, `view_covers` and `view_encoding` are written from the table in src/render/views.rs.

// Each view gets a pipeline of its own, which reads only what that view needs.
override VIEW: u32 = 0u;

struct Display {
    low: vec3f, // the values shown as black and as white
    high: vec3f,
    corner: vec2i, // of the region to read
    region: vec2i,
    with_direct: u32,
    pyramid_level: u32,
    cause: u32,
    ramp: array<vec4f, 5>,
}

@group(0) @binding(100) var<uniform> display: Display;
@group(0) @binding(101) var picture_out: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(102) var<storage, read_write> values_out: array<vec4f>;
// The bits of the largest 1/depth and the largest depth, which sort as the floats do.
@group(0) @binding(103) var<storage, read_write> depth_extremes: array<atomic<u32>, 2>;

const BACKGROUND = vec3f(0.055, 0.063, 0.078);

fn indirect_at(pixel: vec2i) -> vec3f {
    return indirect_light[index_of(pixel)].rgb;
}

fn lit_with(bounce_light: vec3f, pixel: vec2i) -> vec3f {
    return select(vec3f(0.0), direct_at(pixel), is_on(display.with_direct)) + bounce_light;
}

// The nearest depth in the pyramid's cell over this pixel; 0 if it holds no surface.
fn pyramid_depth_at(pixel: vec2i) -> f32 {
    return nearest_depth(slab_at(pixel, display.pyramid_level));
}

@compute @workgroup_size(8, 8)
fn read_values(@builtin(global_invocation_id) id: vec3u) {
    let offset = vec2i(id.xy);
    if all(offset < display.region) {
        let pixel = display.corner + offset;
        let value = select(vec3f(0.0), view_value(pixel), view_covers(pixel));
        values_out[offset.y * display.region.x + offset.x] = vec4f(value, 1.0);
    }
}

@compute @workgroup_size(8, 8)
fn draw(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(picture_out);
    if any(id.xy >= size) {
        return;
    }
    // A thumbnail averages a few of the pixels that it stands for.
    let scale = vec2f(display.region) / vec2f(size);
    let taps = clamp(i32(ceil(scale.y)), 1, 3);
    var sum = vec3f(0.0);
    for (var tap = 0; tap < taps * taps; tap++) {
        let within = (vec2f(vec2i(tap % taps, tap / taps)) + 0.5) / f32(taps);
        sum += colour_of(vec2i((vec2f(id.xy) + within) * scale));
    }
    textureStore(picture_out, id.xy, vec4f(sum / f32(taps * taps), 1.0));
}

fn colour_of(pixel: vec2i) -> vec3f {
    if !view_covers(pixel) {
        return BACKGROUND;
    }
    let value = view_value(pixel);
    let share = saturate((value - display.low) / (display.high - display.low));
    switch view_encoding() {
        case ENCODING_GAMMA, ENCODING_OUTCOMES, ENCODING_VERDICTS: { return pow(share, vec3f(1.0 / 2.2)); }
        case ENCODING_DEPTH: { return vec3f(mix(1.0, 0.15, share_of_depths(value.x))); }
        case ENCODING_RAMP: { return ramp(brightness(share)); }
        case ENCODING_SIGNED: {
            let signed = 2.0 * brightness(share) - 1.0;
            return ramp(0.5 + 0.5 * sign(signed) * sqrt(abs(signed)));
        }
        case ENCODING_HIGHLIGHT: {
            let picture = 0.3 * pow(saturate(brightness(lit_with(indirect_at(pixel), pixel))), 1.0 / 2.2);
            return mix(vec3f(picture), display.ramp[4].rgb, sqrt(share.x));
        }
        default: { return share; }
    }
}

fn ramp(share: f32) -> vec3f {
    let stop = min(u32(share * 4.0), 3u);
    return mix(display.ramp[stop].rgb, display.ramp[stop + 1u].rgb, share * 4.0 - f32(stop));
}

// From 0 at the nearest depth in the picture to 1 at the farthest, by ratio.
fn share_of_depths(depth: f32) -> f32 {
    let per_nearest = bitcast<f32>(atomicLoad(&depth_extremes[0]));
    let farthest = bitcast<f32>(atomicLoad(&depth_extremes[1]));
    return saturate(log(depth * per_nearest) / max(log(farthest * per_nearest), 1e-3));
}

@compute @workgroup_size(64)
fn measure_depths(@builtin(global_invocation_id) id: vec3u) {
    let row = i32(id.x);
    if row >= i32(camera.size.y) {
        return;
    }
    var largest = vec2f(0.0);
    for (var column = 0; column < i32(camera.size.x); column++) {
        let depth = depth_at(vec2i(column, row));
        if depth > 0.0 {
            largest = max(largest, vec2f(1.0 / depth, depth));
        }
    }
    atomicMax(&depth_extremes[0], bitcast<u32>(largest.x));
    atomicMax(&depth_extremes[1], bitcast<u32>(largest.y));
}
