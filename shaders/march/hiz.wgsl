// The DDA's walk, over the depth pyramid. A ray that misses a cell's slab misses every pixel in
// it, so it crosses the cell in one step. It ends on the pixel that the DDA would.

fn march_hiz(ray: Ray) -> MarchResult {
    let line = screen_ray(ray);
    var pixel = pixel_under(line.start);
    var level = 0u;
    var u = 0.0;
    var found = false;
    for (var count = 0; count < MOST_CROSSINGS && u < line.end && !found; count++) {
        let crossing = cross_cell(line, pixel, level, u);
        if overlaps(line, crossing, level) {
            // Something here may be in the way: look closer.
            found = level == 0u;
            level -= u32(!found);
        } else {
            // Nothing here. Go on, and look wider unless that is the cell that just overlapped.
            let next = pixel_after(line, crossing);
            let is_in_new_parent = any((next ^ pixel) >> vec2u(level + 1u) != vec2i(0));
            level = min(level + u32(is_in_new_parent), TOP_LEVEL);
            pixel = next;
            u = crossing.exit;
        }
    }
    if found {
        return met_surface(ray, pixel, distance_at(line, u));
    }
    return ran_out(line);
}
