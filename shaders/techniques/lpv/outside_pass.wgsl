// Draws the grid in the outside view: a dot in each cell, which grows with its light.

import package::core::frame::{brightness, frame};
import package::core::grid::cell_centre;
import package::core::outside_camera::{CORNERS, outside_camera, outside_clip_position};
import package::techniques::lpv::volume::{BAND_0, cell_radiance};

struct CellDot {
    @builtin(position) clip: vec4f,
    @location(0) across: vec2f,
    @location(1) @interpolate(flat) colour: vec3f,
}

@vertex
fn cell_square(@builtin(vertex_index) index: u32) -> CellDot {
    let grid = frame.lpv.grid;
    let number = i32(index / 6u);
    let cell = vec3i(number % grid.counts.x, number / grid.counts.x % grid.counts.y, number / (grid.counts.x * grid.counts.y));
    let light = 4.0 * outside_camera.exposure * (vec4f(BAND_0, 0.0, 0.0, 0.0) * cell_radiance(cell));
    let across = 2.0 * vec2f(CORNERS[index % 6u]) - 1.0;
    let radius = 0.2 * grid.cell * sqrt(saturate(brightness(light)));
    let offset = radius * (across.x * normalize(outside_camera.right) + across.y * normalize(outside_camera.up));
    return CellDot(outside_clip_position(cell_centre(grid, cell) + offset), across, light / max(max(light.r, light.g), max(light.b, 1e-20)));
}

@fragment
fn cell_dot(disc: CellDot) -> @location(0) vec4f {
    if dot(disc.across, disc.across) > 1.0 {
        discard;
    }
    return vec4f(pow(saturate(disc.colour), vec3f(1.0 / 2.2)), 1.0);
}
