// The scene as a distance field: each cell holds how far away the nearest surface is.

import package::core::frame::frame;
import package::core::grid::place_in_grid;
import package::core::spaces::centre_of;
import package::generated::SDF_SLICES;

// In cells: the way from each cell's centre to that surface, and its length.
@optional var distance_field: texture_3d<f32>;
@optional var distance_sampler: sampler;

// False while the field is being built, and for a point that lies outside it.
fn is_in_field(position: vec3f) -> bool {
    let place = place_in_grid(frame.sdf.grid, position);
    return textureDimensions(distance_field).x > 1u && all(place > vec3f(0.5)) && all(place < vec3f(frame.sdf.grid.counts) - 0.5);
}

fn field_texel(position: vec3f) -> vec4f {
    let place = place_in_grid(frame.sdf.grid, position) / vec3f(frame.sdf.grid.counts);
    return textureSampleLevel(distance_field, distance_sampler, place, 0.0);
}

// Between two cells that a wall runs between, their lengths never blend to 0, but their opposite ways do.
fn field_distance(position: vec3f) -> f32 {
    let texel = field_texel(position);
    return frame.sdf.grid.cell * mix(length(texel.xyz), texel.w, smoothstep(0.5, 0.9, texel.w));
}

// Level cuts through the field, from the lowest to the highest, each drawn four pixels to a cell.
fn field_slice_at(pixel: vec2i) -> f32 {
    let grid = frame.sdf.grid;
    let side = 4 * grid.counts.xz;
    let tile = pixel.y / side.y * SDF_SLICES.x + pixel.x / side.x;
    let height = f32(grid.counts.y) * (f32(tile) + 0.5) / f32(SDF_SLICES.x * SDF_SLICES.y);
    let across = centre_of(pixel % side) / 4.0;
    return field_distance(grid.corner + grid.cell * vec3f(across.x, height, across.y));
}
