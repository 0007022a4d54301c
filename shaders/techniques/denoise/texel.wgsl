// All that the denoiser knows about a pixel, in one texel, so that a filter's tap is one fetch.

import package::core::frame::frame;
import package::core::optional::load_clamped_bits;

struct FilterTexel {
    // The demodulated bounce. Blurring this leaves textures sharp.
    light: vec3f,
    // The root mean square of the rays' brightness; once filtered, the light's standard error.
    deviation: f32,
    depth: f32, // 0 where there is nothing
    normal: vec3f,
    history: f32, // how many rays' worth came from before the camera moved
}

const MAX_HISTORY = 127.0;

@optional var history_texture: texture_2d<u32>;

// Light is scaled so that it fits 16-bit floats under any sun.
fn pack_filter_texel(texel: FilterTexel) -> vec4u {
    let scaled = min(vec4f(texel.light, texel.deviation) * frame.denoise.light_scale, vec4f(60000.0));
    let guide = pack4x8snorm(vec4f(texel.normal, texel.history / MAX_HISTORY));
    return vec4u(pack2x16float(scaled.xy), pack2x16float(scaled.zw), bitcast<u32>(texel.depth), guide);
}

fn unpack_filter_texel(bits: vec4u, inverse_scale: f32) -> FilterTexel {
    let light = vec4f(unpack2x16float(bits.x), unpack2x16float(bits.y)) * inverse_scale;
    let guide = unpack4x8snorm(bits.w);
    return FilterTexel(light.rgb, light.a, bitcast<f32>(bits.z), guide.xyz, guide.w * MAX_HISTORY);
}

fn filter_texel_in(texture: texture_2d<u32>, place: vec2i) -> FilterTexel {
    return unpack_filter_texel(load_clamped_bits(texture, place), 1.0 / frame.denoise.light_scale);
}
