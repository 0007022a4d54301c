//! Live thumbnails: strips of them, and a grid of all.

use crate::app::features::inspection::context::ViewContext;
use crate::app::features::inspection::view::ViewAction;
use crate::app::prelude::*;
use crate::app::ui::placement::Placement;
use crate::render::{Source, VIEWS, View, ViewGroup};
use crate::settings::ShadowFilter;
use crate::state::Zoom;

const GAP: f32 = 6.0;
pub const CAPTION_HEIGHT: f32 = 18.0;

pub fn buffers(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<ViewAction>) {
    tiles(ui, cx, |view| view.group == ViewGroup::Buffers, actions);
}

pub fn truth(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<ViewAction>) {
    tiles(ui, cx, |view| view.index() == 0 || matches!(view.group, ViewGroup::Truth | ViewGroup::Errors), actions);
}

pub fn has_soft_shadows(settings: &Settings) -> bool {
    matches!(settings.shadow_filter, ShadowFilter::Pcss | ShadowFilter::Vssm | ShadowFilter::Sdf)
}

/// The groups of views that the chosen techniques have, with their titles. There are always shadows.
fn inner_groups(settings: &Settings) -> Vec<(ViewGroup, String)> {
    let has_views = |group| VIEWS.iter().any(|view| view.group == group && (view.applies)(settings));
    let mut groups = vec![
        (ViewGroup::Technique, tr!("Technique")),
        (ViewGroup::Material, tr!("Material")),
        (ViewGroup::Ambient, tr!("Ambient")),
    ];
    groups.retain(|(group, _)| has_views(*group));
    groups.insert(if has_soft_shadows(settings) { 0 } else { groups.len() }, (ViewGroup::Shadows, tr!("Shadows")));
    groups
}

pub fn has_inner_data(settings: &Settings) -> bool {
    has_soft_shadows(settings) || inner_groups(settings).len() > 1
}

/// The group on show, and where the choice is kept. Other techniques start a new choice.
fn inner_group(ui: &Ui, settings: &Settings) -> (ViewGroup, egui::Id) {
    let groups: Vec<_> = inner_groups(settings).into_iter().map(|(group, _)| group).collect();
    let id = egui::Id::NULL.with(groups.iter().map(|&group| group as u8).collect::<Vec<_>>());
    (ui.data(|data| data.get_temp(id)).unwrap_or(groups[0]), id)
}

pub fn choose_inner_data(ui: &mut Ui, cx: &PanelContext) {
    let (chosen, id) = inner_group(ui, &cx.session.settings);
    for (group, title) in inner_groups(&cx.session.settings).into_iter().rev() {
        if ui.selectable_label(group == chosen, title).clicked() {
            ui.data_mut(|data| data.insert_temp(id, group));
        }
    }
}

pub fn inner_data(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<ViewAction>) {
    let (group, _) = inner_group(ui, &cx.session.settings);
    let leading: &[&str] = match group {
        ViewGroup::Technique => &["indirect"],
        ViewGroup::Shadows => &["visibility", "shadow-map"],
        _ => &[],
    };
    tiles(ui, cx, |view| view.group == group || leading.contains(&view.name), actions);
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
