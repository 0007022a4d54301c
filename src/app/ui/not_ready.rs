//! The one way in which the window shows that a number or a picture is still being worked out.

use egui::{Align2, FontId, Painter, Rect, Ui};

use super::theme::Themed;

/// What stands in a number's place.
pub const MARK: &str = "…";
/// An answer that comes sooner than this is waited for in silence, so that panels do not flicker.
const GRACE_SECONDS: f64 = 0.25;

pub fn paint(painter: &Painter, room: Rect) {
    let words = if room.width() > 110.0 { tr!("Working it out…") } else { MARK.into() };
    painter.rect_filled(room, 0.0, painter.palette().panel);
    painter.text(room.center(), Align2::CENTER_CENTER, words, FontId::proportional(12.0), painter.palette().muted);
}

/// Covers a panel whose answers have been out of date for a moment. During a drag they always lag a little, and stay.
pub fn cover_if_late(ui: &Ui, room: Rect, is_ready: bool) {
    let (id, now) = (ui.scope_id().with("not ready since"), ui.input(|input| input.time));
    if is_ready || ui.input(|input| input.pointer.is_decidedly_dragging()) {
        ui.data_mut(|data| data.remove::<f64>(id));
    } else if now - ui.data_mut(|data| *data.get_temp_mut_or(id, now)) > GRACE_SECONDS {
        paint(ui.painter(), room);
    } else {
        ui.ctx().request_repaint_after_secs(GRACE_SECONDS as f32);
    }
}
