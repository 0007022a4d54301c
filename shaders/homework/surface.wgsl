// What right shading needs to know of the surface under a pixel.

import package::core::frame::frame;
import package::core::gbuffer::{albedo_at, normal_at, position_at};
import package::core::spaces::centre_of;
import package::lights::direct::{light_at_pixel, visibility_at};
import package::lights::light::light_cosine;
import package::variant::SurfaceSample;

fn surface_sample(pixel: vec2i) -> SurfaceSample {
    let downward = centre_of(pixel) / frame.camera.size;
    return SurfaceSample(
        albedo_at(pixel), visibility_at(pixel), normal_at(pixel), light_cosine(light_at_pixel(pixel), normal_at(pixel)),
        position_at(pixel) + frame.camera.scene_origin, vec2f(downward.x, 1.0 - downward.y),
    );
}
