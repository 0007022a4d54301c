// One of a student's variables, over the whole picture.

import package::core::optional::load_clamped;

@optional var variable_texture: texture_2d<f32>;

fn variable_at(pixel: vec2i) -> vec3f {
    return load_clamped(variable_texture, pixel).rgb;
}

fn is_variable_set(pixel: vec2i) -> bool {
    return load_clamped(variable_texture, pixel).a > 0.0;
}
