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

@group(0) @binding(101) var sent_out: texture_storage_2d<rgba32float, write>;

// Under any other model than Lambert's, the camera and the rays see different light.
@compute @workgroup_size(8, 8)
fn shiny(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_on_screen(centre_of(pixel)) {
        let lobes = sun_lobes(pixel);
        let sent = light_sent_on(albedo_at(pixel), normal_at(pixel), finish_at(pixel), visibility_at(pixel));
        textureStore(direct_out, pixel, vec4f((lobes.diffuse + lobes.specular) * sunlight_at(pixel), 1.0));
        textureStore(sent_out, pixel, vec4f(sent, 1.0));
    }
}
