// What the recurrent autoencoder (Chaitanya et al. 2017) has made of the picture. It predicts no colours, but how
// strictly each pixel's filter should stop (Bako et al. 2017), so it can only mix light that rays have found.

import package::core::optional::load_clamped;
import package::generated::AtrousIteration;

// Two groups of four channels at half the picture's size, and four at an eighth of it.
@optional var rae_features: texture_2d<f32>;
@optional var rae_state: texture_2d<f32>;

fn feature_group(pixel: vec2i, group: i32) -> vec4f {
    return load_clamped(rae_features, pixel / 2 + vec2i(group * i32(textureDimensions(rae_features).x) / 2, 0));
}

// Multiplies the four terms that stop a tap: its distance, its normal, its plane and its light.
fn predicted_strictness(pixel: vec2i, iteration: AtrousIteration) -> vec4f {
    let power = iteration.head[0] * feature_group(pixel, 0) + iteration.head[1] * feature_group(pixel, 1) + iteration.head_bias;
    return exp2(clamp(power, vec4f(-10.0), vec4f(6.0)));
}

fn rae_features_at(pixel: vec2i) -> vec3f {
    return feature_group(pixel, 0).rgb;
}

fn rae_state_at(pixel: vec2i) -> vec3f {
    return load_clamped(rae_state, pixel / 8).rgb;
}
