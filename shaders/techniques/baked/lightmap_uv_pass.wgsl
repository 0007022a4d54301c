// Draws the objects that have a chart again where the GBuffer has them, keeping each pixel's place in the lightmap.

import package::core::frame::frame;
import package::core::mesh::{Vertex, mesh_opacity, world_position};
import package::core::spaces::clip_position;
import package::core::transparency::is_drawn;
import package::techniques::baked::chart::place_in_lightmap;

struct Fragment {
    @builtin(position) @invariant clip: vec4f,
    @location(0) uv: vec4f,
    @location(1) colour: vec4f,
    @location(2) in_lightmap: vec2f,
}

@vertex
fn place(vertex: Vertex, @builtin(instance_index) tile: u32) -> Fragment {
    let clip = clip_position(world_position(vertex) - frame.camera.position);
    return Fragment(clip, vertex.uv, vertex.colour, place_in_lightmap(vertex.uv, tile));
}

@fragment
fn describe(fragment: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec2f {
    if !is_drawn(mesh_opacity(fragment.uv, fragment.colour)) {
        discard;
    }
    // Only the front of a surface is baked.
    return fragment.in_lightmap * f32(is_front);
}
