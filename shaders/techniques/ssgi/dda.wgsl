// A digital differential analyser, or DDA (McGuire and Mara 2014). It visits every pixel under the ray, once.

import package::bounce::result::MarchResult;
import package::core::ray::Ray;
import package::core::spaces::pixel_under;
import package::techniques::ssgi::hit::screen_hit;
import package::techniques::ssgi::screen_ray::{
    cross_cell, distance_at, is_in_range, overlaps, pixel_after, screen_miss, screen_ray
};

fn march_dda(ray: Ray) -> MarchResult {
    let line = screen_ray(ray);
    var pixel = pixel_under(line.start);
    var u = 0.0;
    var found = false;
    while !found & is_in_range(line, u) {
        let crossing = cross_cell(line, pixel, 0u, u);
        found = overlaps(line, crossing, 0u);
        pixel = select(pixel_after(line, crossing), pixel, found);
        u = select(crossing.exit, u, found);
    }
    if found {
        return screen_hit(ray, pixel, distance_at(line, u));
    }
    return screen_miss(ray, line);
}
