// Draws the scene from a lamp. The instance's number is the face.

import package::core::frame::frame;
import package::core::mesh::{Vertex, base_colour, mesh_material, world_position};
import package::generated::LampPass;
import package::lights::lamps::faces::{to_face_space, to_lamp_space};

var<uniform> lamp_pass: LampPass;

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec4f,
    @location(1) colour: vec4f,
}

// As for the camera, the z-buffer gets near / depth.
@vertex
fn place(vertex: Vertex, @builtin(instance_index) face: u32) -> Caster {
    let view = lamp_pass.view;
    let point = to_face_space(to_lamp_space(view, world_position(vertex) - view.position), face);
    return Caster(vec4f(point.xy / view.tan_half_angle, frame.lamps.near, point.z), vertex.uv, vertex.colour);
}

// Only materials with an alpha mask run this.
@fragment
fn cut_out(caster: Caster) {
    if base_colour(caster.uv, caster.colour).a < mesh_material.alpha_cutoff {
        discard;
    }
}
