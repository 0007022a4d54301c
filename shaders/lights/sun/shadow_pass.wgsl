// Draws the scene from the sun, keeping only the depth of the nearest surface.

import package::core::frame::frame;
import package::core::mesh::{Vertex, mesh_opacity, world_position};
import package::core::transparency::casts_shadow_in;
import package::lights::sun::shadow_map::{cascade, choose_cascade, in_shadow_map};

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec4f,
    @location(1) colour: vec4f,
}

// The instance's number is the cascade.
@vertex
fn place(vertex: Vertex, @builtin(instance_index) index: u32) -> Caster {
    choose_cascade(index);
    let in_map = in_shadow_map(world_position(vertex));
    let across = 2.0 * (in_map.xy - cascade.corner) / frame.sun.side - 1.0;
    return Caster(vec4f(across.x, -across.y, in_map.z, 1.0), vertex.uv, vertex.colour);
}

// Only materials that let light through run this.
@fragment
fn cut_out(caster: Caster) {
    if !casts_shadow_in(mesh_opacity(caster.uv, caster.colour), caster.clip.xy) {
        discard;
    }
}

var first_depths: texture_2d<f32>;

// Second-depth mapping draws the scene again, and keeps the midpoint of the first two surfaces.
// The first is then well in front of the map and all others well behind it, with no bias.
@fragment
fn midway(caster: Caster) -> @builtin(frag_depth) f32 {
    let first = textureLoad(first_depths, vec2i(caster.clip.xy), 0).r;
    if !casts_shadow_in(mesh_opacity(caster.uv, caster.colour), caster.clip.xy) || caster.clip.z <= first + 1e-5 {
        discard;
    }
    return 0.5 * (first + caster.clip.z);
}

// The map's far end stands in where there is no second surface.
@vertex
fn far_end(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(4.0 * vec2f(f32(index & 1u), f32(index >> 1u)) - 1.0, 1.0, 1.0);
}

@fragment
fn midway_to_the_end(@builtin(position) clip: vec4f) -> @builtin(frag_depth) f32 {
    return 0.5 * (textureLoad(first_depths, vec2i(clip.xy), 0).r + 1.0);
}
