// Draws the scene from the sun, keeping only the depth of the nearest surface.

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec4f,
    @location(1) colour: vec4f,
}

@vertex
fn place(vertex: Vertex) -> Caster {
    let in_map = (frame.sun.map_from_world * vec4f(vertex.position, 1.0)).xyz;
    let across = 2.0 * in_map.xy / frame.sun.resolution - 1.0;
    return Caster(vec4f(across.x, -across.y, in_map.z, 1.0), vertex.uv, vertex.colour);
}

// Only materials with an alpha mask run this.
@fragment
fn cut_out(caster: Caster) {
    if base_colour(caster.uv, caster.colour).a < material.alpha_cutoff {
        discard;
    }
}
