// One step: each cell hands its light on to its six neighbours.

import package::core::frame::frame;
import package::core::grid::{is_in_grid, unit_axis};
import package::techniques::lpv::volume::{BAND_0, BAND_1, MEAN_COSINE, lpv_sum, texel_of_cell};

// The flux that the last step brought.
var lpv_front: texture_3d<f32>;
var lpv_blockers: texture_3d<u32>;
var front_out: texture_storage_3d<rgba32float, write>;
var sum_out: texture_storage_3d<rgba32float, write>;

// The part of a cell's flux that leaves through one face. Its mean direction says how the flux divides between the two
// ways along each axis. What leaves keeps those shares across the face, so light never turns back of itself.
fn flux_through_face(harmonics: vec4f, face: vec3f) -> vec4f {
    let flux = max(harmonics.x / BAND_0, 1e-30);
    let leaning = clamp(harmonics.yzw / (BAND_1 * flux * MEAN_COSINE), vec3f(-1.0), vec3f(1.0));
    let share = (1.0 + dot(leaning, face)) / 6.0;
    return flux * share * vec4f(BAND_0, BAND_1 * MEAN_COSINE * select(leaning, face, face != vec3f(0.0)));
}

@compute @workgroup_size(8, 4, 2)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let grid = frame.lpv.grid;
    let colour = i32(id.z) / grid.counts.z;
    let cell = vec3i(id) - texel_of_cell(vec3i(0), colour);
    if !is_in_grid(grid, cell) || colour > 2 {
        return;
    }
    var arriving = vec4f(0.0);
    for (var side = 0; side < 6; side++) {
        let way = unit_axis(side / 2) * f32(2 * (side % 2) - 1);
        let neighbour = clamp(cell - vec3i(way), vec3i(0), grid.counts - 1);
        let is_blocked = (textureLoad(lpv_blockers, min(cell, neighbour), 0).r & (1u << u32(side / 2))) != 0u;
        let flux = flux_through_face(textureLoad(lpv_front, texel_of_cell(neighbour, colour), 0), way);
        arriving += select(flux, vec4f(0.0), is_blocked || all(neighbour == cell));
    }
    textureStore(front_out, id, arriving);
    textureStore(sum_out, id, textureLoad(lpv_sum, id, 0) + arriving);
}
