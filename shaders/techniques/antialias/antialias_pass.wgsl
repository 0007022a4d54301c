// Morphological antialiasing, or MLAA (Reshetov 2009). A jagged outline is a staircase. The line through the middles
// of its risers is the outline that was meant, and it cuts a share off each pixel beside it.
// Edges are found in the GBuffer and not in the colours, so that noise and hard shadows stay as they are.

import package::core::gbuffer::{albedo_at, depth_at, face_normal_at, normal_at, position_at};
import package::core::spaces::{centre_of, is_on_screen, pixel_under, pixel_width};
import package::techniques::antialias::blend::SIDES;

var edges_out: texture_storage_2d<r32uint, write>;
var edges: texture_2d<u32>;
var blends_out: texture_storage_2d<r32float, write>;

// In pixels, each way. A longer stair is smoothed only near its ends.
const MAX_SEARCH = 24;

// One bit says that there is an edge on the pixel's right, and another that there is one below it.
@compute @workgroup_size(8, 8)
fn find_edges(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_on_screen(centre_of(pixel)) {
        let bits = u32(shows_another_surface(pixel, vec2i(1, 0))) + 2u * u32(shows_another_surface(pixel, vec2i(0, 1)));
        textureStore(edges_out, pixel, vec4u(bits));
    }
}

fn shows_another_surface(pixel: vec2i, offset: vec2i) -> bool {
    let other = pixel_under(centre_of(pixel + offset));
    let off_plane = abs(dot(position_at(other) - position_at(pixel), face_normal_at(pixel)));
    return (off_plane > 2.0 * pixel_width(depth_at(pixel))) | (dot(normal_at(pixel), normal_at(other)) < 0.85)
        | any(abs(albedo_at(pixel) - albedo_at(other)) > vec3f(0.06));
}

fn has_edge(pixel: vec2i, side: vec2i) -> bool {
    let first = min(pixel, pixel + side);
    return is_on_screen(centre_of(first)) & ((textureLoad(edges, first, 0).r & select(2u, 1u, side.x != 0)) != 0u);
}

// Stores the side whose neighbour covers most of the pixel, plus the share that all neighbours cover.
@compute @workgroup_size(8, 8)
fn find_blends(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    var sides_left = 0u;
    for (var side = 0u; side < 4u; side++) {
        sides_left |= u32(has_edge(pixel, SIDES[side])) << side;
    }
    var most = vec2f(0.0); // that side, and its share
    var total = 0.0;
    while sides_left != 0u {
        let side = firstTrailingBit(sides_left);
        sides_left &= sides_left - 1u;
        let share = share_cut_off(pixel, SIDES[side]);
        most = select(most, vec2f(f32(side), share), share > most.y);
        total += share;
    }
    if is_on_screen(centre_of(pixel)) {
        textureStore(blends_out, pixel, vec4f(most.x + min(total, 0.5)));
    }
}

// The line is half a pixel deep at a riser on this pixel's side, and meets the edge in the middle of the stair.
fn share_cut_off(pixel: vec2i, side: vec2i) -> f32 {
    let reach = vec2f(vec2i(run_length(pixel, side, side.yx), run_length(pixel, side, -side.yx)));
    let half_stair = 0.5 * (reach.x + reach.y + 1.0);
    let left_at_entry = max(1.0 - reach / half_stair, vec2f(0.0));
    let left_at_exit = max(1.0 - (reach + 1.0) / half_stair, vec2f(0.0));
    let areas = 0.25 * half_stair * (left_at_entry * left_at_entry - left_at_exit * left_at_exit);
    let ends = array(pixel + i32(reach.x) * side.yx, pixel - i32(reach.y) * side.yx);
    return dot(areas, vec2f(vec2(is_riser(ends[0], side, side.yx), is_riser(ends[1], side, -side.yx))));
}

// How many more pixels this way have the same edge.
fn run_length(pixel: vec2i, side: vec2i, along: vec2i) -> i32 {
    var count = 0;
    while count < MAX_SEARCH && has_edge(pixel + (count + 1) * along, side) {
        count++;
    }
    return count;
}

// A riser is one pixel high. A higher one is a true corner, or is itself the stair.
fn is_riser(pixel: vec2i, side: vec2i, along: vec2i) -> bool {
    return has_edge(pixel, along) & !has_edge(pixel - side, along);
}
