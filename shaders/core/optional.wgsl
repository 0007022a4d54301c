// Reading an `@optional` texture. While no pass has made it, it is a single texel of zeros. A GPU may answer a read
// outside a texture with (0, 0, 0, 1), so these stay inside.

fn load_clamped(texture: texture_2d<f32>, place: vec2i) -> vec4f {
    return textureLoad(texture, min(vec2u(place), textureDimensions(texture) - 1u), 0);
}

fn load_clamped_bits(texture: texture_2d<u32>, place: vec2i) -> vec4u {
    return textureLoad(texture, min(vec2u(place), textureDimensions(texture) - 1u), 0);
}
