// Smooths the noise of a light's shadow rays with an à-trous filter (Dammertz et al. 2010). It keeps to one surface,
// and keeps the differences that are more than noise. A texel holds a mean and the variance of its brightness.

import package::core::frame::{brightness, is_on};
import package::core::gbuffer::{depth_at, face_normal_at, has_surface, normal_at, position_at};
import package::core::material::material_at;
import package::core::spaces::{centre_of, index_of, is_on_screen, pixel_under, pixel_width};
import package::generated::LightFilter;
import package::lights::means::first_means;

var<uniform> light_filter: LightFilter;
var noisy_light: texture_2d<f32>;
var smoother_light: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(8, 8)
fn estimate_variance(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_on_screen(centre_of(pixel)) {
        let means = first_means[index_of(pixel)];
        // A single ray cannot tell its variance, and is taken to be all noise.
        let squared_mean = brightness(means.rgb) * brightness(means.rgb) * (1.0 - 1.0 / light_filter.rays);
        textureStore(smoother_light, pixel, vec4f(means.rgb, max(means.a - squared_mean, 0.0) / light_filter.rays));
    }
}

@compute @workgroup_size(8, 8)
fn smooth_light(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if !is_on_screen(centre_of(pixel)) {
        return;
    }
    let centre = textureLoad(noisy_light, pixel, 0);
    let position = position_at(pixel);
    let normal = normal_at(pixel);
    let across_plane = face_normal_at(pixel) / max(pixel_width(depth_at(pixel)) * sqrt(f32(light_filter.stride)), 1e-30);
    // A sharp reflection has the detail of what it shows, which the GBuffer knows nothing of.
    let blur = select(1.0, smoothstep(0.1, 0.5, material_at(pixel).roughness * 2.0 * inverseSqrt(f32(2 * light_filter.stride))), is_on(light_filter.is_reflection));
    var sum = centre;
    var total = 1.0;
    for (var tap = 0; tap < 8; tap++) {
        let offset = (vec2i(tap + tap / 4) / vec2i(1, 3)) % 3 - 1;
        let other = pixel_under(centre_of(pixel + light_filter.stride * offset));
        let light = textureLoad(noisy_light, other, 0);
        let turn = normal_at(other) - normal;
        let halvings = f32(dot(offset, offset)) + 24.0 * dot(turn, turn) + abs(dot(position_at(other) - position, across_plane))
            + 0.4 * abs(brightness(light.rgb - centre.rgb)) * inverseSqrt(max(light.a + centre.a, 1e-37));
        let weight = select(0.0, blur * exp2(-halvings), has_surface(other) && has_surface(pixel));
        sum += light * vec4f(vec3f(weight), weight * weight);
        total += weight;
    }
    textureStore(smoother_light, pixel, sum / vec4f(vec3f(total), total * total));
}
