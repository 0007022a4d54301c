// Puts the reflective shadow map's lamps into the grid, and finds which neighbours have a surface between them.

import package::core::frame::frame;
import package::core::grid::{cell_centre, cell_index, is_in_grid, place_in_grid, unit_axis};
import package::generated::FLAG_DOME;
import package::reference::bvh::{TRANSLUCENCY_AS_DRAWN, TraceOptions, trace_triangles};
import package::techniques::lpv::volume::{BAND_0, BAND_1, MEAN_COSINE, texel_of_cell};
import package::techniques::rsm::map::{rsm_fluxes, vpl_at};

// Twelve for each cell. Only whole numbers can be added atomically, so they count in units of `frame.lpv.flux_unit`.
var<storage, read_write> injected: array<atomic<i32>>;

// A lamp fills the hemisphere around its normal, and so gives its own surface nothing. It moves half a cell along that
// normal, so that it starts in the open.
@compute @workgroup_size(8, 8)
fn inject(@builtin(global_invocation_id) id: vec3u) {
    let grid = frame.lpv.grid;
    let vpl = vpl_at(vec2i(id.xy));
    let cell = vec3i(floor(place_in_grid(grid, vpl.position) + 0.5 * vpl.normal));
    if any(id.xy >= textureDimensions(rsm_fluxes)) || vpl.area == 0.0 || !is_in_grid(grid, cell) {
        return;
    }
    let lobe = vec4f(BAND_0, MEAN_COSINE * BAND_1 * vpl.normal);
    for (var index = 0; index < 12; index++) {
        atomicAdd(&injected[12 * cell_index(grid, cell) + index], i32(round(vpl.flux[index / 4] / frame.lpv.flux_unit * lobe[index % 4])));
    }
}

var front_out: texture_storage_3d<rgba32float, write>;
var sum_out: texture_storage_3d<rgba32float, write>;
var blockers_out: texture_storage_3d<r32uint, write>;

@compute @workgroup_size(8, 4, 2)
fn start(@builtin(global_invocation_id) id: vec3u) {
    let grid = frame.lpv.grid;
    let cell = vec3i(id);
    if !is_in_grid(grid, cell) {
        return;
    }
    for (var colour = 0; colour < 3; colour++) {
        let first = 12 * cell_index(grid, cell) + 4 * colour;
        let units = vec4i(atomicLoad(&injected[first]), atomicLoad(&injected[first + 1]), atomicLoad(&injected[first + 2]), atomicLoad(&injected[first + 3]));
        textureStore(front_out, texel_of_cell(cell, colour), vec4f(units) * frame.lpv.flux_unit);
        textureStore(sum_out, texel_of_cell(cell, colour), vec4f(units) * frame.lpv.flux_unit);
    }
    // A bit for the next cell along each axis.
    var blockers = 0u;
    for (var axis = 0; axis < 3 * i32(frame.lpv.blocks); axis++) {
        let options = TraceOptions(grid.cell, true, true, false, false, FLAG_DOME, TRANSLUCENCY_AS_DRAWN);
        blockers |= u32(trace_triangles(cell_centre(grid, cell), unit_axis(axis), options).found) << u32(axis);
    }
    textureStore(blockers_out, cell, vec4u(blockers));
}
