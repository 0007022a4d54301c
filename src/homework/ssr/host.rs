//! What homework 3's framework gives a shader. `shaders/homework/` supplies it.

use crate::glsl::InputRole::{Guessed, MipChain, Named};
use crate::glsl::{Host, HostInput, InputRole};

pub static HOST: Host = Host {
    runtime: "package::homework::host",
    textures: "package::homework::textures",
    after_texture_read: "package::homework::recorder::record_read",
    colours: &["uGDiffuse", "uLightRadiance"],
    inputs: &[
        input("uLightDir", "vec3", "homework::host::light_direction()", Named),
        input("uCameraPos", "vec3", "homework::host::camera_position()", Named),
        input("uLightRadiance", "vec3", "homework::host::light_irradiance()", Named),
        input("uGDiffuse", "sampler2D", "homework::textures::DIFFUSE_CHANNEL", Named),
        input("uGDepth", "sampler2D", "homework::textures::DEPTH_CHANNEL", Named),
        input("uGNormalWorld", "sampler2D", "homework::textures::NORMAL_CHANNEL", Named),
        input("uGShadow", "sampler2D", "homework::textures::VISIBILITY_CHANNEL", Named),
        input("uGPosWorld", "sampler2D", "homework::textures::POSITION_CHANNEL", Named),
        input("uModelMatrix", "mat4", "homework::host::world_from_model()", Named),
        input("uViewMatrix", "mat4", "homework::host::view_from_world()", Named),
        input("uProjectionMatrix", "mat4", "homework::host::clip_from_view()", Named),
        input("vWorldToScreen", "mat4", "homework::host::clip_from_world()", Named),
        input("vPosWorld", "vec4", "homework::host::surface_position()", Named),
        input("gl_FragCoord", "vec4", "homework::host::fragment_coordinate()", Named),
        // Students add these to the framework, under names of their own.
        input("size", "vec2", "homework::host::picture_size()", Guessed(is_a_size)),
        input("width", "float", "homework::host::picture_size().x", Guessed(|name| is_a_side(name, "width"))),
        input("height", "float", "homework::host::picture_size().y", Guessed(|name| is_a_side(name, "height"))),
        input("pyramid", "sampler2D", "homework::textures::DEPTH_CHANNEL", MipChain),
    ],
};

const fn input(name: &'static str, kind: &'static str, value: &'static str, role: InputRole) -> HostInput {
    HostInput { name, kind, value, role }
}

fn is_a_size(name: &str) -> bool {
    ["resolution", "screensize", "viewport"].iter().any(|word| name.contains(word))
}

fn is_a_side(name: &str, side: &str) -> bool {
    name.contains(side) && !["inv", "texel", "step", "line", "filter", "kernel"].iter().any(|word| name.contains(word))
}
