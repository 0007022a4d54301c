// The depth pyramid. A cell at level n covers 2ⁿ × 2ⁿ pixels, and holds a slab that contains every
// surface under it: from the nearest front to the farthest back. Depths are never averaged.

// Both ends are stored as 1 / depth, so the front is the larger.
struct Slab {
    front: f32,
    back: f32,
}

// No ray is in this slab, and it adds nothing to a cell above it.
const NO_SLAB = Slab(-1.0, INFINITELY_FAR);

@group(0) @binding(60) var<storage, read_write> pyramid: array<Slab>;

// The levels lie one after another, each a quarter the size of the last. The picture is padded
// to whole top-level cells, so that a cell is always found by shifting a pixel's coordinates.
struct PyramidLayout {
    stride: u32,
    span: u32,
}

fn pyramid_layout() -> PyramidLayout {
    return PyramidLayout(frame.camera.pyramid_stride, frame.camera.pyramid_span);
}

fn slab_index(levels: PyramidLayout, cell: vec2i, level: u32) -> u32 {
    let level_start = levels.span - (levels.span >> (2u * level));
    return level_start + u32(cell.y) * (levels.stride >> level) + u32(cell.x);
}

fn slab_at(pixel: vec2i, level: u32) -> Slab {
    return pyramid[slab_index(pyramid_layout(), pixel >> vec2u(level), level)];
}

// 0 where there is no surface.
fn nearest_depth(slab: Slab) -> f32 {
    return select(0.0, 1.0 / slab.front, slab.front > 0.0);
}
