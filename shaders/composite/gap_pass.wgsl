// Holds the final picture against the path-traced one, and sums their difference by its causes, row by row.

import package::bounce::shown::shown_direct_at;
import package::composite::ambient::emission_at;
import package::composite::plan::has_term;
import package::composite::sum::{ambient_texture, final_at};
import package::core::frame::{brightness, frame};
import package::core::gbuffer::has_surface;
import package::core::optional::load_clamped;
import package::core::probe::probe;
import package::core::spaces::index_of;
import package::generated::{GapRow, TERM_BOUNCE, TERM_DIRECT_DIFFUSE, TERM_ENVIRONMENT_DIFFUSE, TERM_TRANSFER};
import package::techniques::denoise::result::denoised_at;
import package::techniques::path_tracing::result::{path_part_means, path_traced_at, pixel_paths};

var<storage, read_write> gap_rows: array<GapRow>;

// The picture's light minus the path tracer's, for each of the four parts of a path's light.
fn gap_at(pixel: vec2i, true_parts: vec4f) -> vec4f {
    let ambient = load_clamped(ambient_texture, pixel);
    let direct = select(0.0, brightness(shown_direct_at(pixel)), has_term(TERM_DIRECT_DIFFUSE) && ambient.a == 0.0);
    let bounce = select(0.0, brightness(denoised_at(pixel)), has_term(TERM_BOUNCE));
    var gap = vec4f(direct, brightness(ambient.rgb - emission_at(pixel)), bounce, 0.0) - true_parts;
    // A bake, SSDO and rays that bring the sky give its light and the bounce as one, and a lightmap may hold the sun too.
    if !has_term(TERM_ENVIRONMENT_DIFFUSE) && !has_term(TERM_TRANSFER) {
        gap = vec4f(gap.x * (1.0 - ambient.a), 0.0, gap.x * ambient.a + gap.y + gap.z, gap.w);
    }
    return gap;
}

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&gap_rows) {
        return;
    }
    var row: GapRow;
    for (var column = 0; column < i32(frame.camera.size.x); column++) {
        let pixel = vec2i(column, i32(id.x));
        if has_surface(pixel) {
            row.parts += gap_at(pixel, path_part_means[index_of(pixel)]);
            row.picture += brightness(final_at(pixel));
            row.truth += path_traced_at(pixel);
            row.pixels += 1.0;
        }
    }
    gap_rows[id.x] = row;
}

@compute @workgroup_size(1)
fn of_pixel() {
    var mean = mat2x4f();
    for (var path = 0u; path < arrayLength(&pixel_paths); path++) {
        mean += pixel_paths[path] * (1.0 / f32(arrayLength(&pixel_paths)));
    }
    let pixel = probe.pixel;
    gap_rows[0] = GapRow(gap_at(pixel, mean[1]), mean[0].rgb, brightness(final_at(pixel)), f32(has_surface(pixel)));
}
