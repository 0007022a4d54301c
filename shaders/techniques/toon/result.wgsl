// What stylised shading makes of a pixel's light.

import package::core::optional::load_clamped;

// Compiles this out of the picture, under any other model.
override IS_STYLISED: bool = false;

// The banded direct light, and in alpha the share that is inked.
@optional var style_texture: texture_2d<f32>;

// The bands take the direct light's place. The rest stays smooth, since its noise would fray their borders.
fn stylised(direct: vec3f, has_direct: bool, rest: vec3f, pixel: vec2i) -> vec3f {
    if !IS_STYLISED {
        return select(vec3f(0.0), direct, has_direct) + rest;
    }
    let style = load_clamped(style_texture, pixel);
    return (select(vec3f(0.0), style.rgb, has_direct) + rest) * (1.0 - style.a);
}
