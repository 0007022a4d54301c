//! The texels of the reflective shadow map that light the chosen pixel.

use super::section::{Actions, Section, albedo, rays};
use crate::app::features::inspection::context::ViewContext;
use crate::app::prelude::*;
use crate::app::ui::marks::paint_mark;
use crate::app::ui::placement::Placement;
use crate::app::ui::theme::{DARK, Glyph};
use crate::render::{Source, View};
use crate::settings::BounceTechnique;
use crate::state::Zoom;
use crate::trace::Verdict;

pub const SECTION: Section =
    Section::new(|settings| settings.technique() == BounceTechnique::Rsm, show, ("rsm", "Nothing blocks it"));

fn show(ui: &mut Ui, cx: &ViewContext, _: Actions) {
    heading(ui, tr!("Reflective shadow map"));
    if albedo(ui, cx).is_some() {
        let count = rays(cx).iter().filter(|ray| ray.texel.is_some()).count();
        let blocked = rays(cx).iter().filter(|ray| ray.verdict == Some(Verdict::FalseHit)).count();
        ui.label(tr!(
            "These %{count} texels light the pixel. %{blocked} of them (×) are really blocked, and light it all the same.",
            count,
            blocked
        ));
    }
    if let Ok(view) = "rsm-flux".parse::<&View>() {
        let (room, _) = ui
            .allocate_exact_size(vec2(ui.available_width(), (ui.available_height() - 52.0).max(110.0)), Sense::hover());
        let placement = Placement::new(view.size(cx.engine.inputs()), room, Zoom::default());
        ui.painter().rect_filled(room, 3.0, ui.palette().well);
        cx.pictures.need(view.needs);
        cx.paint(ui, placement, ui.scope_id().with("map"), Source::Live(view), room);
        paint_texels(&ui.painter_at(room), placement, cx);
    }
}

/// Each texel has its verdict's mark, which tells a blocked one from an open one.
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
