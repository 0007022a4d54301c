// A light propagation volume, or LPV (Kaplanyan and Dachsbacher 2010). Each cell holds the light that passes through
// it as two bands of spherical harmonics: four numbers a colour, for how much there is and which way it goes.

import package::bounce::sample::shade_hemisphere;
import package::core::frame::frame;
import package::core::gbuffer::{face_normal_at, normal_at, position_at};
import package::core::grid::{cell_around, cell_centre, is_in_grid, place_in_grid};
import package::generated::{GatheredRay, LpvCell};

// Y₀, and Y₁ over x, y and z.
const BAND_0 = 0.282095;
const BAND_1 = 0.488603;

// Of the directions in a hemisphere, with its axis.
const MEAN_COSINE = 0.5;
// So light enters this many cells for each cell's length that it travels.
const CELLS_A_LENGTH = 3.0 * MEAN_COSINE;

// The flux of all steps so far. Red, green and blue lie one behind the other along z.
@optional var lpv_sum: texture_3d<f32>;

fn texel_of_cell(cell: vec3i, colour: i32) -> vec3i {
    return cell + vec3i(0, 0, colour * frame.lpv.grid.counts.z);
}

// The harmonics of radiance, with a column for each colour.
fn cell_radiance(cell: vec3i) -> mat3x4f {
    let last = vec3i(textureDimensions(lpv_sum)) - 1;
    let flux = mat3x4f(
        textureLoad(lpv_sum, clamp(texel_of_cell(cell, 0), vec3i(0), last), 0),
        textureLoad(lpv_sum, clamp(texel_of_cell(cell, 1), vec3i(0), last), 0),
        textureLoad(lpv_sum, clamp(texel_of_cell(cell, 2), vec3i(0), last), 0),
    );
    return flux * (f32(is_in_grid(frame.lpv.grid, cell)) / (CELLS_A_LENGTH * frame.lpv.grid.cell * frame.lpv.grid.cell));
}

// E / π: what a white matte surface reflects. It takes the light that travels against its normal.
fn reflected_from_cell(radiance: mat3x4f, normal: vec3f) -> vec3f {
    return max(vec4f(BAND_0, -2.0 / 3.0 * BAND_1 * normal) * radiance, vec3f(0.0));
}

// One of the eight cells that a pixel blends. It looks half a cell above its surface, and all but leaves out a cell
// whose centre is below it.
fn cell_for_pixel(pixel: vec2i, corner: i32) -> LpvCell {
    let grid = frame.lpv.grid;
    let surface = place_in_grid(grid, position_at(pixel));
    let place = surface + 0.5 * face_normal_at(pixel);
    let cell = cell_around(place, corner);
    let tent = 1.0 - abs(vec3f(cell) + 0.5 - place);
    let is_above = dot(vec3f(cell) + 0.5 - surface, face_normal_at(pixel)) > 0.0;
    let radiance = cell_radiance(cell);
    let weight = tent.x * tent.y * tent.z * select(0.02, 1.0, is_above);
    return LpvCell(cell_centre(grid, cell), weight, reflected_from_cell(radiance, normal_at(pixel)), array(radiance[0], radiance[1], radiance[2]));
}

// The blend of the eight cells around a pixel is its whole bounce.
fn gather_lpv(pixel: vec2i, ray_number: u32) -> GatheredRay {
    var sum = vec4f(0.0);
    for (var corner = 0; corner < 8; corner++) {
        let cell = cell_for_pixel(pixel, corner);
        sum += cell.weight * vec4f(cell.light, 1.0);
    }
    return shade_hemisphere(pixel, sum.rgb / max(sum.a, 1e-20));
}

// The view lays the grid's level slices side by side, from the lowest, with a gap between them.
fn cell_in_slices(texel: vec2i) -> vec3i {
    let pitch = frame.lpv.grid.counts.xz + 1;
    let slice = texel / pitch;
    return vec3i(texel.x % pitch.x, slice.y * frame.lpv.slices_a_row + slice.x, texel.y % pitch.y);
}

fn is_in_a_slice(texel: vec2i) -> bool {
    return is_in_grid(frame.lpv.grid, cell_in_slices(texel));
}

// The mean over all directions.
fn slice_radiance_at(texel: vec2i) -> vec3f {
    return vec4f(BAND_0, 0.0, 0.0, 0.0) * cell_radiance(cell_in_slices(texel));
}
