//! Live thumbnails: two strips of them, and a grid of all.

use crate::app::features::inspection::context::ViewContext;
use crate::app::features::inspection::view::ViewAction;
use crate::app::prelude::*;
use crate::app::ui::placement::Placement;
use crate::render::{Source, VIEWS, View, ViewGroup};
use crate::state::Zoom;

const GAP: f32 = 6.0;
pub const CAPTION_HEIGHT: f32 = 18.0;

pub fn buffers(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<ViewAction>) {
    tiles(ui, cx, |view| view.group == ViewGroup::Buffers, actions);
}

pub fn truth(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<ViewAction>) {
    tiles(ui, cx, |view| view.index() == 0 || matches!(view.group, ViewGroup::Truth | ViewGroup::Errors), actions);
}

pub fn shadows(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<ViewAction>) {
    tiles(
        ui,
        cx,
        |view| ["visibility", "shadow-map"].contains(&view.name) || view.group == ViewGroup::Shadows,
        actions,
    );
}

pub fn material(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<ViewAction>) {
    if !cx.session.settings.is_shiny() {
        return hint(
            ui,
            &tr!("Lambert's model has only an albedo. Choose another under Settings, Beyond the homework."),
        );
    }
    tiles(ui, cx, |view| view.group == ViewGroup::Material, actions);
}

pub fn has_ambient_views(settings: &Settings) -> bool {
    VIEWS.iter().any(|view| view.group == ViewGroup::Ambient && (view.applies)(settings))
}

pub fn ambient(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<ViewAction>) {
    if !has_ambient_views(&cx.session.settings) {
        return hint(ui, &tr!("Choose an environment, occlusion or baked light under Settings, Beyond the homework."));
    }
    tiles(ui, cx, |view| view.group == ViewGroup::Ambient, actions);
}

pub fn grid(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<ViewAction>) {
    tiles(ui, cx, |_| true, actions);
}

/// Lays the views out in as many columns as make the pictures largest.
pub fn tiles(ui: &mut Ui, cx: &ViewContext, is_wanted: impl Fn(&View) -> bool, actions: &mut impl Emit<ViewAction>) {
    let (room, shape) = (ui.max_rect(), cx.engine.inputs().size.as_vec2());
    let views: Vec<_> = VIEWS.iter().filter(|view| is_wanted(view) && (view.applies)(&cx.session.settings)).collect();
    let pitch =
        |columns: usize| (room.size() + vec2(GAP, GAP)) / vec2(columns as f32, views.len().div_ceil(columns) as f32);
    let scale = |columns: &usize| {
        ((pitch(*columns).x - GAP) / shape.x).min((pitch(*columns).y - GAP - CAPTION_HEIGHT) / shape.y)
    };
    let columns = (1..=views.len()).max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    let size = vec2(pitch(columns).x - GAP, (pitch(columns).y - GAP).min(scale(&columns) * shape.y + CAPTION_HEIGHT));
    if size.x < 4.0 || size.y < CAPTION_HEIGHT + 4.0 {
        return;
    }
    for (place, view) in views.iter().enumerate() {
        let corner = room.min + vec2((place % columns) as f32, (place / columns) as f32) * pitch(columns);
        actions.emit_some(thumbnail(ui, cx, view, Rect::from_min_size(corner, size)).then_some(ViewAction::Show(view)));
    }
}

pub fn thumbnail(ui: &mut Ui, cx: &ViewContext, view: &'static View, tile: Rect) -> bool {
    let is_shown = cx.session.view == view;
    let place = ui.scope_id().with(view.name);
    let palette = ui.palette();
    let response = ui.interact(tile, place, Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(egui::Role::Button, true, is_shown, tr!("%{name} view", name = tr!(view.label)))
    });

    let painter = ui.painter();
    let frame = tile.with_max_y(tile.max.y - CAPTION_HEIGHT);
    let inputs = cx.engine.inputs();
    painter.rect_filled(frame, 3.0, palette.well);
    cx.pictures.need(view.needs);
    if !view.needs.exceeds_the_picture() || inputs.can_meet(view.needs).is_ok() {
        let placement = Placement::new(view.size(inputs), frame, Zoom::default());
        cx.paint(ui, placement, place, Source::Live(view), frame);
        cx.mark_chosen(&ui.painter_at(frame), placement, view, 3.5);
    } else {
        painter.text(frame.center(), Align2::CENTER_CENTER, tr!("off"), FontId::proportional(12.0), palette.muted);
    }
    let (outline, caption) = match (is_shown, response.hovered() || response.has_focus()) {
        (_, true) => (Stroke::new(2.0, palette.muted), palette.text),
        (true, _) => (Stroke::new(2.0, palette.strong), palette.strong),
        _ => (Stroke::new(1.0, palette.line), palette.muted),
    };
    painter.rect_stroke(frame, 3.0, outline, StrokeKind::Outside);
    let font = FontId::proportional((tile.width() / 6.6).clamp(8.0, 12.0).round());
    painter.text(tile.center_bottom(), Align2::CENTER_BOTTOM, tr!(view.label), font, caption);
    response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(tr!(view.help)).clicked()
}
