// A grid of cubic cells over the part of the scene that the camera sees.

import package::generated::Grid;

// In cells from its corner, so that cell (0, 0, 0) has its centre at (0.5, 0.5, 0.5).
fn place_in_grid(grid: Grid, position: vec3f) -> vec3f {
    return (position - grid.corner) / grid.cell;
}

fn cell_centre(grid: Grid, cell: vec3i) -> vec3f {
    return grid.corner + (vec3f(cell) + 0.5) * grid.cell;
}

fn is_in_grid(grid: Grid, cell: vec3i) -> bool {
    return all(cell >= vec3i(0)) && all(cell < grid.counts);
}

// Where a cell lies in a buffer.
fn cell_index(grid: Grid, cell: vec3i) -> i32 {
    return (cell.z * grid.counts.y + cell.y) * grid.counts.x + cell.x;
}

// One of the eight cells whose centres surround a place.
fn cell_around(place: vec3f, corner: i32) -> vec3i {
    return vec3i(floor(place - 0.5)) + ((vec3i(corner) >> vec3u(0u, 1u, 2u)) & vec3i(1));
}

// Along x, y or z.
fn unit_axis(axis: i32) -> vec3f {
    return vec3f(vec3i(axis) == vec3i(0, 1, 2));
}
