// The scene from a second camera: the depth buffer as the shell that it is, and the rest as a ghost.

struct Onlooker {
    position: vec3f,
    near: f32,
    right: vec3f, // these two are scaled so that the frame's edges are at ±1
    stride: u32, // how many pixels wide a tile of the shell is
    up: vec3f,
    exposure: f32,
    forward: vec3f,
    background: vec3f,
    back_colour: vec3f,
}

@group(0) @binding(100) var<uniform> onlooker: Onlooker;

fn seen_by_onlooker(position: vec3f) -> vec4f {
    let offset = position - onlooker.position;
    return vec4f(dot(offset, onlooker.right), dot(offset, onlooker.up), onlooker.near, dot(offset, onlooker.forward));
}

// Of a square's two triangles.
const CORNERS = array(vec2u(0, 0), vec2u(0, 1), vec2u(1, 0), vec2u(1, 0), vec2u(0, 1), vec2u(1, 1));

struct Tile {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) colour: vec3f,
}

@vertex
fn backdrop(@builtin(vertex_index) index: u32) -> Tile {
    return Tile(vec4f(4.0 * vec2f(f32(index & 1u), f32(index >> 1u)) - 1.0, 0.0, 1.0), onlooker.background);
}

// Two triangles for each pixel, lying in its surface's plane. Nothing joins a tile to the next,
// so the shell is open wherever the depth jumps.
@vertex
fn tile(@builtin(vertex_index) index: u32) -> Tile {
    let columns = (u32(frame.camera.size.x) + onlooker.stride - 1u) / onlooker.stride;
    let cell = vec2u(index / 6u % columns, index / 6u / columns);
    let pixel = pixel_under((vec2f(cell) + 0.5) * f32(onlooker.stride));
    let sight = sight_line(min(vec2f((cell + CORNERS[index % 6u]) * onlooker.stride), frame.camera.size));
    let normal = face_normal_at(pixel);
    let on_plane = dot(position_at(pixel) - frame.camera.position, normal) / min(dot(sight, normal), -1e-3);
    let reach = 12.0 * f32(onlooker.stride) * pixel_width(depth_at(pixel));
    let position = frame.camera.position + clamp(on_plane, depth_at(pixel) - reach, depth_at(pixel) + reach) * sight;

    // A little light from the onlooker keeps the shape of what is in shadow.
    let fill = albedo_at(pixel) * (0.05 + 0.16 * abs(dot(normal_at(pixel), onlooker.forward)));
    let colour = pow(saturate(onlooker.exposure * direct_at(pixel) + fill), vec3f(1.0 / 2.2));
    return Tile(select(vec4f(0.0), seen_by_onlooker(position), has_surface(pixel)), colour);
}

@fragment
fn front(tile: Tile) -> @location(0) vec4f {
    return vec4f(tile.colour, 1.0);
}

// See-through, so that a room can be looked into.
@fragment
fn back(tile: Tile) -> @location(0) vec4f {
    return vec4f(mix(onlooker.back_colour, tile.colour, 0.3), 0.25);
}

struct Ghost {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) uv: vec4f,
    @location(2) colour: vec4f,
}

@vertex
fn place(vertex: Vertex) -> Ghost {
    return Ghost(seen_by_onlooker(placed(vertex)), placed(vertex), vertex.uv, vertex.colour);
}

// What the depth buffer does not hold, in the colour of the verdict that a ray to it would get.
@fragment
fn haunt(ghost: Ghost) -> @location(0) vec4f {
    let to_onlooker = onlooker.position - ghost.position;
    let scale = 1.0 / length(to_onlooker);
    let normal = normalize(cross(dpdx(ghost.position) * scale, dpdy(ghost.position) * scale));
    let is_cut_out = base_colour(ghost.uv, ghost.colour).a < material.alpha_cutoff;

    let seen = project(ghost.position);
    let pixel = pixel_under(seen.xy);
    let is_in_frame = seen.z > frame.camera.near && is_on_screen(seen.xy);
    let from_shell = abs(dot(ghost.position - position_at(pixel), face_normal_at(pixel)));
    if is_cut_out || (is_in_frame && has_surface(pixel) && from_shell < 1.5 * pixel_width(seen.z)) {
        discard;
    }
    let tint = select(VERDICT_COLOURS[VERDICT_OFF_SCREEN], VERDICT_COLOURS[VERDICT_HIDDEN], is_in_frame);
    let slant = 1.0 - abs(dot(normal, to_onlooker * scale));
    return vec4f(pow(tint, vec3f(1.0 / 2.2)), select(0.07, 0.2, is_in_frame) * (1.0 + 1.5 * slant));
}

struct Ball {
    @builtin(position) clip: vec4f,
    @location(0) across: vec2f,
    @location(1) @interpolate(flat) index: u32,
}

// A square that faces the onlooker, for each light probe.
@vertex
fn probe_square(@builtin(vertex_index) index: u32) -> Ball {
    let across = 2.0 * vec2f(CORNERS[index % 6u]) - 1.0;
    let spacing = frame.ambient.probe_spacing;
    let offset = 0.14 * max(spacing.x, spacing.z) * (across.x * normalize(onlooker.right) + across.y * normalize(onlooker.up));
    return Ball(seen_by_onlooker(probe_position(probe_cell(i32(index / 6u))) + offset), across, index / 6u);
}

// A white ball in that probe's light. One that is inside something is left out.
@fragment
fn probe_ball(ball: Ball) -> @location(0) vec4f {
    let entry = light_probes[ball.index];
    let height = 1.0 - dot(ball.across, ball.across);
    if height < 0.0 || weight_of(entry.trust) < 0.01 {
        discard;
    }
    let normal = ball.across.x * normalize(onlooker.right) + ball.across.y * normalize(onlooker.up) - sqrt(height) * onlooker.forward;
    return vec4f(pow(saturate(onlooker.exposure * diffuse_from_harmonics(entry.light, normal, 3u)), vec3f(1.0 / 2.2)), 1.0);
}
