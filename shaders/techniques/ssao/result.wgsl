// What SSAO and SSDO have left. While they are off, every pixel lies in the open.

import package::core::material::surface_at;
import package::core::optional::load_clamped;
import package::lights::environment::environment::ambient_albedo;

@optional var occlusion_texture: texture_2d<f32>;

fn ssao_at(pixel: vec2i) -> f32 {
    return 1.0 - load_clamped(occlusion_texture, pixel).a;
}

fn ssdo_at(pixel: vec2i) -> vec3f {
    return ambient_albedo(surface_at(pixel)) * load_clamped(occlusion_texture, pixel).rgb;
}
