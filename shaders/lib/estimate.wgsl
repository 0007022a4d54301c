// All that the denoiser knows about a pixel, in one texel, so that a filter's tap is one fetch.

struct Estimate {
    // The bounce before the surface's albedo tints it. Blurring this leaves textures sharp.
    light: vec3f,
    // The root mean square of the rays' brightness; once filtered, the light's standard error.
    spread: f32,
    depth: f32, // 0 where there is nothing
    normal: vec3f,
    history: f32, // how many rays' worth came from before the camera moved
}

const LONGEST_HISTORY = 127.0;

@group(0) @binding(42) var history_texture: texture_2d<u32>;

// Light is scaled so that it fits 16-bit floats under any sun.
fn pack_estimate(estimate: Estimate) -> vec4u {
    let scaled = min(vec4f(estimate.light, estimate.spread) * frame.bounce.light_scale, vec4f(60000.0));
    let guide = pack4x8snorm(vec4f(estimate.normal, estimate.history / LONGEST_HISTORY));
    return vec4u(pack2x16float(scaled.xy), pack2x16float(scaled.zw), bitcast<u32>(estimate.depth), guide);
}

fn unpack_estimate(bits: vec4u, per_scale: f32) -> Estimate {
    let light = vec4f(unpack2x16float(bits.x), unpack2x16float(bits.y)) * per_scale;
    let guide = unpack4x8snorm(bits.w);
    return Estimate(light.rgb, light.a, bitcast<f32>(bits.z), guide.xyz, guide.w * LONGEST_HISTORY);
}

fn estimate_in(texture: texture_2d<u32>, place: vec2i) -> Estimate {
    return unpack_estimate(textureLoad(texture, place, 0), 1.0 / frame.bounce.light_scale);
}
