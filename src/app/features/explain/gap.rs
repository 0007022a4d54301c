//! The whole picture against the path tracer, split by cause.

use strum::VariantArray;

use crate::app::prelude::*;
use crate::render::Needs;
use crate::trace::{Gap, GapCause};

const ROW_HEIGHT: f32 = 19.0;
const LABEL_WIDTH: f32 = 118.0;
const NUMBER_WIDTH: f32 = 46.0;

pub fn show(ui: &mut Ui, cx: &PanelContext) {
    cx.pictures.need(Needs::PATH_TRACER);
    heading(ui, tr!("Against the path tracer"));
    match cx.queries.gap(cx.engine).as_deref() {
        Some(Some(gap)) => {
            ui.label(gap.headline());
            ui.spacing_mut().item_spacing.y = 0.0;
            GapCause::VARIANTS.iter().for_each(|&cause| row(ui, gap, cause));
        }
        _ => _ = ui.weak(tr!("Tracing paths…")),
    }
}

/// A bar runs left from its axis for light that is lost, and right for light that is false.
fn row(ui: &mut Ui, gap: &Gap, cause: GapCause) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let (label, number) = (tr!(cause.label()), gap.signed_percent(cause));
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("{label} {number}")));
    response.on_hover_text(tr!(cause.meaning()));
    let (painter, palette) = (ui.painter_at(rect), ui.palette());
    painter.text(rect.left_center(), Align2::LEFT_CENTER, label, FontId::proportional(12.0), palette.text);
    painter.text(
        rect.right_center() - vec2(2.0, 0.0),
        Align2::RIGHT_CENTER,
        number,
        FontId::proportional(12.0),
        palette.text,
    );

    let shares = || GapCause::VARIANTS.iter().filter_map(|&cause| gap.share(cause));
    let (low, high) = (shares().fold(-0.05, f64::min), shares().fold(0.0, f64::max));
    let room = (rect.width() - LABEL_WIDTH - NUMBER_WIDTH).max(0.0);
    let place = |share: f64| rect.left() + LABEL_WIDTH + room * ((share - low) / (high - low)) as f32;
    let end = place(gap.share(cause).unwrap_or(0.0));
    let bar = Rect::from_two_pos(pos2(place(0.0), rect.center().y - 4.0), pos2(end, rect.center().y + 4.0));
    painter.rect_filled(bar, 1.0, palette.muted);
    painter.vline(place(0.0), rect.y_range(), Stroke::new(1.0, palette.line));
}
