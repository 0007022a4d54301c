// Lights every pixel with the sun. Rays that hit a pixel later bring this light back.

@group(0) @binding(100) var direct_out: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_on_screen(centre_of(pixel)) {
        let light = reflected_sunlight(albedo_at(pixel), normal_at(pixel), visibility_at(pixel));
        textureStore(direct_out, pixel, vec4f(light, 1.0));
    }
}
