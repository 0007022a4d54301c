// Precomputed radiance transfer, or PRT (Sloan et al. 2002). Each of many points on the surfaces knows how much of the
// sky's light from each direction reaches it, in nine harmonics. Its light is then one dot product with the sky's nine.

import package::core::frame::{PI, frame};
import package::core::gbuffer::{face_normal_at, position_at};
import package::core::grid::{cell_around, cell_index, is_in_grid, place_in_grid};
import package::core::harmonics::{Harmonics, harmonic_basis};
import package::generated::TransferPoint;
import package::lights::environment::environment::{environment_harmonics, to_map_space};

var<storage, read_write> transfer_points: array<TransferPoint>;
// For each cell, and each of the six ways that a surface in it can mostly face: its point's index + 1, or 0.
var<storage, read_write> transfer_slots: array<u32>;

// A surface has a point for each axis that its normal leans toward by this much.
const MIN_COSINE = 0.45;
// Eight cells for each axis.
const TRANSFER_NEIGHBOURS = 24;

fn slot_index(cell: vec3i, axis: i32, normal: vec3f) -> i32 {
    return 6 * cell_index(frame.transfer.grid, cell) + 2 * axis + i32(normal[axis] < 0.0);
}

struct Neighbour {
    point: u32,
    weight: f32,
}

// One of the points that a pixel blends. It counts less if it lies on another surface, or inside something.
fn neighbour_of(pixel: vec2i, number: i32) -> Neighbour {
    let grid = frame.transfer.grid;
    let normal = face_normal_at(pixel);
    let axis = number / 8;
    let cell = cell_around(place_in_grid(grid, position_at(pixel)), number % 8);
    let slot = transfer_slots[slot_index(clamp(cell, vec3i(0), grid.counts - 1), axis, normal)];
    let index = max(slot, 1u) - 1u;
    let offset = (transfer_points[index].position - position_at(pixel)) / grid.cell;
    let tent = max(1.0 - abs(offset), vec3f(0.02));
    let height = dot(offset, normal) / 0.08;
    let is_alike = pow(saturate(dot(transfer_points[index].normal, normal)) + 1e-3, 6.0) / (1.0 + height * height);
    let is_open = smoothstep(0.6, 0.95, transfer_points[index].validity) + 1e-3;
    let counts = slot > 0u && is_in_grid(grid, cell) && abs(normal[axis]) >= MIN_COSINE;
    return Neighbour(index, f32(counts) * tent.x * tent.y * tent.z * is_alike * is_open);
}

// The sky's harmonics as it is turned now. The corners of an icosahedron project three bands exactly.
fn sky_harmonics() -> Harmonics {
    var turned: Harmonics;
    for (var corner = 0; corner < 12; corner++) {
        let flat = vec3f(0.0, 0.525731 * f32(2 * (corner & 1) - 1), 0.850651 * f32((corner & 2) - 1));
        let direction = select(select(flat, flat.yzx, corner >= 4), flat.zxy, corner >= 8);
        var in_map = harmonic_basis(to_map_space(direction));
        var radiance = vec3f(0.0);
        for (var index = 0u; index < frame.environment.bands * frame.environment.bands; index++) {
            radiance += in_map[index] * environment_harmonics[index];
        }
        var in_world = harmonic_basis(direction);
        for (var index = 0; index < 9; index++) {
            turned[index] += frame.environment.strength * radiance * in_world[index] * 4.0 * PI / 12.0;
        }
    }
    return turned;
}
