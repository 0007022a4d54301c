//! What homework 3's framework gives a shader. `shaders/homework/` supplies it.

use crate::glsl::InputRole::{Guessed, MipChain, Named};
use crate::glsl::{Host, HostInput, InputRole};

pub static HOST: Host = Host {
    runtime: "package::homework::host",
    textures: "package::homework::textures",
    derivatives: "package::homework::derivatives::derivatives",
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
        input("view", "mat4", "homework::host::view_from_world()", Guessed(|name| matrix_parts(name) == [true, false])),
        input(
            "projection",
            "mat4",
            "homework::host::clip_from_view()",
            Guessed(|name| matrix_parts(name) == [false, true]),
        ),
        input(
            "view-projection",
            "mat4",
            "homework::host::clip_from_world()",
            Guessed(|name| matrix_parts(name) == [true, true]),
        ),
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

/// Whether a matrix's name says that it holds the camera's view, and its projection.
fn matrix_parts(name: &str) -> [bool; 2] {
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let is_another = has(&["inv", "light", "prev", "last", "toworld", "viewport", "normal", "screento", "clipto"]);
    let starts_in_view = has(&["viewto", "camerato"]);
    let projects = has(&["proj", "toclip", "toscreen"]);
    let views = has(&["view", "tocamera"]) || (projects && has(&["worldto"]));
    [views && !starts_in_view && !is_another, projects && !is_another]
}
