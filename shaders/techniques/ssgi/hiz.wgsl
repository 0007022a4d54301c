// Hierarchical-Z tracing, or Hi-Z (Uludag 2014): the DDA's walk, over the depth pyramid. A ray that misses a cell's
// slab misses every pixel in it, so it crosses the cell in one step. It ends on the pixel that the DDA would.

import package::bounce::result::MarchResult;
import package::core::ray::Ray;
import package::core::spaces::pixel_under;
import package::generated::TOP_LEVEL;
import package::techniques::ssgi::hit::screen_hit;
import package::techniques::ssgi::screen_ray::{
    cross_cell, distance_at, is_in_range, overlaps, pixel_after, screen_miss, screen_ray
};

fn march_hiz(ray: Ray) -> MarchResult {
    let line = screen_ray(ray);
    var pixel = pixel_under(line.start);
    // Starting higher, climbing faster or skipping levels costs more fetches than it saves.
    var level = 0;
    var u = 0.0;
    // The loop has no branch, since rays in lockstep would take both sides of one.
    while (level >= 0) & is_in_range(line, u) {
        let crossing = cross_cell(line, pixel, u32(level), u);
        let may_hit = overlaps(line, crossing, u32(level));
        let next = pixel_after(line, crossing);
        // After an empty cell, look wider, unless that is the cell that just overlapped.
        let is_in_new_parent = any((next ^ pixel) >> vec2u(u32(level) + 1u) != vec2i(0));
        let wider = min(level + i32(is_in_new_parent), i32(TOP_LEVEL));
        // If something here may be in the way, stay and look closer. Below level 0, that is a hit.
        level = select(wider, level - 1, may_hit);
        pixel = select(next, pixel, may_hit);
        u = select(crossing.exit, u, may_hit);
    }
    if level < 0 {
        return screen_hit(ray, pixel, distance_at(line, u));
    }
    return screen_miss(ray, line);
}
