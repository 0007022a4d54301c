// Lights every pixel. Rays that hit a pixel later bring this light back.

import package::core::gbuffer::{albedo_at, normal_at};
import package::core::spaces::{centre_of, is_on_screen};
import package::lights::direct::{diffuse_radiance_at, direct_lobes, incident_light_at, light_at_pixel, visibility_at};
import package::lights::lamps::result::{lamp_diffuse_at, lamp_light_at};
import package::lights::light::reflected_light;

override HAS_LAMPS: bool = false;

var direct_out: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(8, 8)
fn matte(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_on_screen(centre_of(pixel)) {
        var light = reflected_light(albedo_at(pixel), normal_at(pixel), light_at_pixel(pixel), visibility_at(pixel));
        if HAS_LAMPS {
            light += lamp_diffuse_at(pixel);
        }
        textureStore(direct_out, pixel, vec4f(light, 1.0));
    }
}

var radiance_out: texture_storage_2d<rgba32float, write>;

// Rays bring back other light than the direct light if surfaces are shiny, if they glow, or if the sky lights them.
@compute @workgroup_size(8, 8)
fn glossy(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_on_screen(centre_of(pixel)) {
        let lobes = direct_lobes(pixel);
        textureStore(direct_out, pixel, vec4f((lobes.diffuse + lobes.specular) * incident_light_at(pixel) + lamp_light_at(pixel), 1.0));
        textureStore(radiance_out, pixel, vec4f(diffuse_radiance_at(pixel), 1.0));
    }
}
