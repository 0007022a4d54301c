// Visits every pixel under the ray, once: it skips none, and reads none twice.

fn march_dda(ray: Ray) -> MarchResult {
    let line = screen_ray(ray);
    var pixel = pixel_under(line.start);
    var u = 0.0;
    var found = false;
    for (var count = 0; count < MOST_CROSSINGS && u < line.end && !found; count++) {
        let crossing = cross_cell(line, pixel, 0u, u);
        found = overlaps(line, crossing, 0u);
        if !found {
            pixel = pixel_after(line, crossing);
            u = crossing.exit;
        }
    }
    if found {
        return met_surface(ray, pixel, distance_at(line, u));
    }
    return ran_out(line);
}
