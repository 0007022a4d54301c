// The parameters of Disney's principled BRDF that other models do not have. All but the tangent run from 0 to 1.

import package::core::gbuffer::{pack_normal, unpack_normal};
import package::core::optional::load_clamped_bits;

@optional var principled_texture: texture_2d<u32>;

struct Principled {
    subsurface: f32,
    specular: f32, // 0.5 is an F0 of 0.04
    specular_tint: f32,
    anisotropy: f32,
    sheen: f32,
    sheen_tint: f32,
    coat_gloss: f32,
    tangent: vec3f, // the way that an anisotropic highlight stretches
}

fn pack_principled(it: Principled) -> vec4u {
    return vec4u(
        pack4x8unorm(vec4f(it.subsurface, it.specular_tint, it.sheen, it.sheen_tint)),
        pack2x16unorm(vec2f(it.specular, it.anisotropy)),
        pack2x16unorm(vec2f(it.coat_gloss, 0.0)),
        pack_normal(it.tangent),
    );
}

fn principled_at(pixel: vec2i) -> Principled {
    let bits = load_clamped_bits(principled_texture, pixel);
    let shares = unpack4x8unorm(bits.x);
    let fine = unpack2x16unorm(bits.y);
    return Principled(shares.x, fine.x, shares.y, fine.y, shares.z, shares.w, unpack2x16unorm(bits.z).x, unpack_normal(bits.w));
}

fn principled_shares_at(pixel: vec2i) -> vec3f {
    let principled = principled_at(pixel);
    return vec3f(principled.sheen, principled.specular, principled.anisotropy);
}

fn tangent_at(pixel: vec2i) -> vec3f {
    return principled_at(pixel).tangent;
}
