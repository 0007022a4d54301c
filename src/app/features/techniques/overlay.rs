//! The chosen pixel's texels on the reflective shadow map, and its cells in the scene.

use std::rc::Rc;

use egui::{Painter, Pos2};
use glam::DVec3;

use crate::app::session::context::PanelContext;
use crate::app::ui::marks::{paint_line, paint_mark};
use crate::app::ui::placement::Placement;
use crate::app::ui::theme::{self, DARK, Glyph};
use crate::trace::VolumeCell;

/// Each has its verdict's mark, which tells a blocked one from an open one.
pub fn paint_texels(painter: &Painter, placement: Placement, cx: &PanelContext) {
    let Some((trace, (current, ..))) = cx.trace().zip(cx.current()) else { return };
    for (ray, texel) in trace.rays.iter().filter_map(|ray| Some((ray, ray.texel?))) {
        let place = placement.point(texel.centre());
        paint_mark(painter, place, 4.0, theme::mark_of_ray(ray));
        if ray.number == current.number {
            paint_mark(painter, place, 9.0, (Glyph::Ring, DARK.ray));
        }
    }
}

/// None unless a light propagation volume lights the picture.
pub fn cells(cx: &PanelContext) -> Option<Rc<Vec<VolumeCell>>> {
    let inputs = cx.engine.inputs();
    inputs.settings.has_lpv().then(|| cx.queries.cells(cx.engine, cx.session.selection.pixel(inputs.size)))?
}

/// A line to each cell's centre, which is thicker the more that cell counts. `place` projects a point of the scene.
pub fn paint_cells(painter: &Painter, cx: &PanelContext, place: impl Fn(DVec3) -> Option<Pos2>) {
    let start = cx.trace().and_then(|trace| place(trace.surface.as_ref()?.position));
    let Some((cells, start)) = cells(cx).zip(start) else { return };
    for (cell, centre) in cells.iter().filter_map(|cell| Some((cell, place(cell.centre)?))) {
        paint_line(painter, [start, centre], 0.6 + 4.0 * cell.weight, DARK.ray);
        paint_mark(painter, centre, 3.0, (Glyph::Square, DARK.ray));
    }
}
