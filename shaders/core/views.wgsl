// The GBuffer's views that are not simply one of its channels.

import package::core::frame::frame;
import package::core::gbuffer::position_at;
import package::core::material::material_at;

fn world_position_at(pixel: vec2i) -> vec3f {
    return position_at(pixel) + frame.camera.scene_origin;
}

fn roughness_at(pixel: vec2i) -> f32 {
    return material_at(pixel).roughness;
}

fn metalness_at(pixel: vec2i) -> f32 {
    return material_at(pixel).metalness;
}

fn coat_at(pixel: vec2i) -> f32 {
    return material_at(pixel).coat;
}

fn material_occlusion_at(pixel: vec2i) -> f32 {
    return material_at(pixel).occlusion;
}
