// The scene from a second camera: the depth buffer as the shell that it is, and the unseen rest as translucent.

import package::core::frame::frame;
import package::core::gbuffer::{albedo_at, depth_at, face_normal_at, has_surface, normal_at, position_at};
import package::core::mesh::{Vertex, mesh_opacity, world_position};
import package::core::outside_camera::{CORNERS, outside_camera, outside_clip_position};
import package::core::spaces::{is_on_screen, pixel_under, pixel_width, project, view_ray};
import package::core::transparency::is_drawn;
import package::generated::{VERDICT_COLOURS, VERDICT_HIDDEN, VERDICT_OFF_SCREEN};
import package::lights::direct::direct_at;

struct Tile {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) colour: vec3f,
}

@vertex
fn backdrop(@builtin(vertex_index) index: u32) -> Tile {
    return Tile(vec4f(4.0 * vec2f(f32(index & 1u), f32(index >> 1u)) - 1.0, 0.0, 1.0), outside_camera.background);
}

// Two triangles for each pixel, lying in its surface's plane. Nothing joins a tile to the next,
// so the shell is open wherever the depth jumps.
@vertex
fn tile(@builtin(vertex_index) index: u32) -> Tile {
    let columns = (u32(frame.camera.size.x) + outside_camera.stride - 1u) / outside_camera.stride;
    let cell = vec2u(index / 6u % columns, index / 6u / columns);
    let pixel = pixel_under((vec2f(cell) + 0.5) * f32(outside_camera.stride));
    let sight = view_ray(min(vec2f((cell + CORNERS[index % 6u]) * outside_camera.stride), frame.camera.size));
    let normal = face_normal_at(pixel);
    let on_plane = dot(position_at(pixel) - frame.camera.position, normal) / min(dot(sight, normal), -1e-3);
    let reach = 12.0 * f32(outside_camera.stride) * pixel_width(depth_at(pixel));
    let position = frame.camera.position + clamp(on_plane, depth_at(pixel) - reach, depth_at(pixel) + reach) * sight;

    // A little light from the outside camera keeps the shape of what is in shadow.
    let fill = albedo_at(pixel) * (0.05 + 0.16 * abs(dot(normal_at(pixel), outside_camera.forward)));
    let colour = pow(saturate(outside_camera.exposure * direct_at(pixel) + fill), vec3f(1.0 / 2.2));
    return Tile(select(vec4f(0.0), outside_clip_position(position), has_surface(pixel)), colour);
}

@fragment
fn front(tile: Tile) -> @location(0) vec4f {
    return vec4f(tile.colour, 1.0);
}

// See-through, so that a room can be looked into.
@fragment
fn back(tile: Tile) -> @location(0) vec4f {
    return vec4f(tile.colour, 0.15);
}

struct Unseen {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) uv: vec4f,
    @location(2) colour: vec4f,
}

@vertex
fn place(vertex: Vertex) -> Unseen {
    return Unseen(outside_clip_position(world_position(vertex)), world_position(vertex), vertex.uv, vertex.colour);
}

// What the depth buffer does not hold, in the colour of the verdict that a ray to it would get.
@fragment
fn draw_unseen(unseen: Unseen) -> @location(0) vec4f {
    let to_camera = outside_camera.position - unseen.position;
    let scale = 1.0 / length(to_camera);
    let normal = normalize(cross(dpdx(unseen.position) * scale, dpdy(unseen.position) * scale));
    let is_cut_out = !is_drawn(mesh_opacity(unseen.uv, unseen.colour));

    let seen = project(unseen.position);
    let pixel = pixel_under(seen.xy);
    let is_in_frame = seen.z > frame.camera.near && is_on_screen(seen.xy);
    let from_shell = abs(dot(unseen.position - position_at(pixel), face_normal_at(pixel)));
    if is_cut_out || (is_in_frame && has_surface(pixel) && from_shell < 1.5 * pixel_width(seen.z)) {
        discard;
    }
    let tint = select(VERDICT_COLOURS[VERDICT_OFF_SCREEN], VERDICT_COLOURS[VERDICT_HIDDEN], is_in_frame);
    let slant = 1.0 - abs(dot(normal, to_camera * scale));
    return vec4f(pow(tint, vec3f(1.0 / 2.2)), select(0.07, 0.2, is_in_frame) * (1.0 + 1.5 * slant));
}
