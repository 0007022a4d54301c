// Visits every pixel under the ray, once: it skips none, and reads none twice.

fn march_dda(ray: Ray) -> MarchResult {
    let line = screen_ray(ray);
    var pixel = pixel_under(line.start);
    var u = 0.0;
    var found = false;
    while !found & goes_on(line, u) {
        let crossing = cross_cell(line, pixel, 0u, u);
        found = overlaps(line, crossing, 0u);
        pixel = select(pixel_after(line, crossing), pixel, found);
        u = select(crossing.exit, u, found);
    }
    if found {
        return met_surface(ray, pixel, distance_at(line, u));
    }
    return ran_out(ray, line);
}
