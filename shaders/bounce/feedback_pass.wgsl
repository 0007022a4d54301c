// Adds the bounce gathered so far to the light that rays bring back, so that the next round of
// rays carries one bounce more.

import package::bounce::mean::indirect_light;
import package::core::gbuffer::albedo_at;
import package::core::spaces::{centre_of, index_of, is_on_screen};
import package::lights::direct::diffuse_radiance_at;

var radiance_out: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_on_screen(centre_of(pixel)) {
        let bounced = albedo_at(pixel) * indirect_light[index_of(pixel)].rgb;
        textureStore(radiance_out, pixel, vec4f(diffuse_radiance_at(pixel) + bounced, 1.0));
    }
}
