// Adds the bounce gathered so far to the light that rays bring back, so that the next round of
// rays carries one bounce more.

@group(0) @binding(100) var radiance_out: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_on_screen(centre_of(pixel)) {
        let finish = finish_at(pixel);
        let sent = light_sent_on(albedo_at(pixel), normal_at(pixel), finish, visibility_at(pixel));
        let bounced = diffuse_albedo(albedo_at(pixel), finish) * indirect_light[index_of(pixel)].rgb;
        textureStore(radiance_out, pixel, vec4f(sent + bounced, 1.0));
    }
}
