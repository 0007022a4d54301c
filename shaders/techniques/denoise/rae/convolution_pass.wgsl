// One layer of the network: a 3 × 3 convolution of one or two earlier layers. A layer's channels lie in groups of four,
// side by side in one texture.

import package::generated::Convolution;

override FIRST_GROUPS: i32;
override SECOND_GROUPS: i32;
override OUT_GROUPS: i32;
override STRIDE: i32;
// 1 in the decoder, whose first input has half the size.
override UPSAMPLING: u32;
override IS_RECURRENT: bool;

var<uniform> convolution: Convolution;
var first_in: texture_2d<f32>;
var second_in: texture_2d<f32>;
var layer_out: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2i(textureDimensions(layer_out)) / vec2i(OUT_GROUPS, 1);
    let first_size = vec2i(textureDimensions(first_in)) / vec2i(FIRST_GROUPS, 1);
    let place = vec2i(id.xy);
    if any(place >= size) {
        return;
    }
    var sums = convolution.biases;
    for (var tap = 0; tap < 9; tap++) {
        let texel = STRIDE * place + vec2i(tap % 3, tap / 3) - 1;
        let is_inside = all(texel >= vec2i(0)) && all(texel < select(first_size, size, STRIDE == 1));
        let within = select(vec2i(0), texel, is_inside);
        for (var group = 0; group < FIRST_GROUPS; group++) {
            let values = textureLoad(first_in, (within >> vec2u(UPSAMPLING)) + vec2i(group * first_size.x, 0), 0);
            add_group(&sums, tap, group, f32(is_inside) * values);
        }
        for (var group = 0; group < SECOND_GROUPS; group++) {
            add_group(&sums, tap, FIRST_GROUPS + group, f32(is_inside) * textureLoad(second_in, within + vec2i(group * size.x, 0), 0));
        }
    }
    for (var group = 0; group < OUT_GROUPS; group++) {
        let sum = sums[group];
        // Some drivers' tanh overflows.
        let bounded = tanh(clamp(sum, vec4f(-10.0), vec4f(10.0)));
        textureStore(layer_out, place + vec2i(group * size.x, 0), select(max(sum, 0.1 * sum), bounded, IS_RECURRENT));
    }
}

fn add_group(sums: ptr<function, array<vec4f, 4>>, tap: i32, group: i32, values: vec4f) {
    for (var out = 0; out < OUT_GROUPS; out++) {
        (*sums)[out] += convolution.weights[(tap * (FIRST_GROUPS + SECOND_GROUPS) + group) * OUT_GROUPS + out] * values;
    }
}
