// The depth pyramid's view, and that of one verdict.

import package::bounce::tally::verdict_error_at;
import package::core::frame::frame;
import package::techniques::ssgi::pyramid::{nearest_depth, slab_at};

// The nearest depth in the pyramid's cell over this pixel; 0 if it holds no surface.
fn pyramid_depth_at(pixel: vec2i) -> f32 {
    return nearest_depth(slab_at(pixel, frame.march.shown_level));
}

fn cell_has_surface(pixel: vec2i) -> bool {
    return pyramid_depth_at(pixel) > 0.0;
}

fn cause_at(pixel: vec2i) -> f32 {
    return verdict_error_at(pixel, frame.march.shown_verdict);
}
