// Draws the scene from a lamp. The instance's number is the face.

import package::core::frame::frame;
import package::core::mesh::{Vertex, mesh_opacity, world_position};
import package::core::transparency::casts_shadow_in;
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

// Only materials that let light through run this.
@fragment
fn cut_out(caster: Caster) {
    if !casts_shadow_in(mesh_opacity(caster.uv, caster.colour), caster.clip.xy) {
        discard;
    }
}
