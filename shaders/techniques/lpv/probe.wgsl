// Records the eight cells that one pixel reads.

import package::core::gbuffer::has_surface;
import package::core::probe::probe;
import package::generated::LpvCell;
import package::techniques::lpv::volume::cell_for_pixel;

var<storage, read_write> cell_log: array<LpvCell>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) corner: u32) {
    if has_surface(probe.pixel) {
        cell_log[corner] = cell_for_pixel(probe.pixel, i32(corner));
    }
}
