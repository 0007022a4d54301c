//! A live thumbnail of every view.

use egui::{Align2, Button, Color32, FontId, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::app::action::Action;
use crate::app::state::Shelf;
use crate::app::widgets::{WHOLE_TEXTURE, fit};
use crate::app::{Desk, theme};
use crate::render::View;

const TABS_WIDTH: f32 = 72.0;
const GAP: f32 = 6.0;
const CAPTION_HEIGHT: f32 = 19.0;

pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let room = ui.available_rect_before_wrap().shrink2(vec2(0.0, 2.0));
    let (tabs, room) = room.split_left_right_at_x(room.left() + TABS_WIDTH);
    let shelves = [
        (Shelf::Buffers, "Buffers", "The buffers that the picture is built from"),
        (Shelf::Truth, "Truth", "What the march costs, and how it compares with ray tracing"),
    ];
    for (place, (shelf, title, help)) in shelves.into_iter().enumerate() {
        let rect = Rect::from_min_size(tabs.min + vec2(0.0, 28.0 * place as f32), vec2(TABS_WIDTH - 10.0, 24.0));
        let tab = ui.put(rect, Button::new(title).selected(desk.state.shelf == shelf)).on_hover_text(help);
        actions.extend(tab.clicked().then_some(Action::ShowShelf(shelf)));
    }

    let pitch = (room.width() + GAP) / desk.state.shelf.views().count() as f32;
    for (place, view) in desk.state.shelf.views().enumerate() {
        let tile = Rect::from_min_size(room.min + vec2(place as f32 * pitch, 0.0), vec2(pitch - GAP, room.height()));
        if thumbnail(ui, desk, view, tile) {
            actions.push(Action::Show(view));
        }
    }
}

fn thumbnail(ui: &mut Ui, desk: &Desk, view: &'static View, tile: Rect) -> bool {
    let is_shown = desk.state.view == view;
    let response = ui.interact(tile, ui.scope_id().with(view.name), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_shown, format!("{} view", view.label)));

    let (painter, frame) = (ui.painter(), tile.with_max_y(tile.max.y - CAPTION_HEIGHT));
    painter.rect_filled(frame, 3.0, theme::WELL);
    if let Some(picture) = desk.pictures.thumbnail(view) {
        painter.image(picture.id, fit(picture.size(), frame), WHOLE_TEXTURE, Color32::WHITE);
    } else {
        painter.text(frame.center(), Align2::CENTER_CENTER, "off", FontId::proportional(12.0), theme::MUTED);
    }
    let (outline, caption) = match (is_shown, response.hovered() || response.has_focus()) {
        (true, _) => (Stroke::new(2.0, Color32::WHITE), Color32::WHITE),
        (_, true) => (Stroke::new(1.0, theme::MUTED), theme::TEXT),
        _ => (Stroke::new(1.0, theme::LINE), theme::MUTED),
    };
    painter.rect_stroke(frame, 3.0, outline, StrokeKind::Outside);
    let font = FontId::proportional((tile.width() / 6.6).clamp(8.0, 12.0));
    painter.text(tile.center_bottom(), Align2::CENTER_BOTTOM, view.label, font, caption);
    response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(view.help).clicked()
}
