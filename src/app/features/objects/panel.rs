//! The Objects panel.

use egui::{Checkbox, TextEdit};

use super::{ObjectAction, Objects};
use crate::app::features::settings::{SettingsAction, row};
use crate::app::prelude::*;
use crate::app::ui::widgets::WHOLE_TEXTURE;
use crate::scene::{Addition, Camera, Role};

const ROW_HEIGHT: f32 = 20.0;

pub fn show(
    ui: &mut Ui,
    cx: &PanelContext,
    state: &Objects,
    actions: &mut (impl Emit<ObjectAction> + Emit<SettingsAction>),
) {
    let (scene, settings) = (cx.scene(), &cx.session.settings);
    if !state.openings.is_empty() {
        heading(ui, tr!("Views"));
        views(ui, cx, state, actions);
        ui.separator();
    }
    for addition in scene.additions(settings).into_iter().filter(|&addition| addition != Addition::Ground) {
        ui.horizontal_wrapped(|ui| {
            let words = addition.announcement(scene, settings);
            ui.label(&words);
            button(ui, Button::new(tr!("Remove")), &words, ObjectAction::Remove(addition), actions);
        });
    }
    if let Some(spec) = Some(Key::ObjectsGround.spec()).filter(|spec| (spec.applies)(settings)) {
        row::show(ui, cx, spec, &scene.own_settings(), actions);
    }
    let id = ui.scope_id().with("filter");
    let mut filter: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.horizontal(|ui| {
        let label = ui.label(tr!("Find"));
        let room = if settings.objects_hidden.is_empty() { 8.0 } else { 84.0 };
        ui.add(TextEdit::singleline(&mut filter).desired_width(ui.available_width() - room)).labelled_by(label.id);
        if !settings.objects_hidden.is_empty() {
            button(
                ui,
                Button::new(tr!("Show all")),
                &tr!("Bring back every hidden object"),
                ObjectAction::ShowAll,
                actions,
            );
        }
    });
    let (sought, hidden) = (filter.trim().to_lowercase(), scene.hidden(settings));
    ui.data_mut(|data| data.insert_temp(id, filter));
    let name_of = |index: usize| {
        if settings.is_of_a_file() { scene.objects[index].key().into() } else { tr!(&scene.objects[index].name) }
    };
    let is_listed = |&index: &usize| {
        scene.objects[index].role != Role::Ground
            && (sought.is_empty() || name_of(index).to_lowercase().contains(&sought))
    };
    let listed: Vec<_> = (0..scene.objects.len()).filter(is_listed).collect();
    if listed.is_empty() {
        return hint(ui, &tr!("No object has such a name."));
    }
    let under_pixel = cx.trace().and_then(|trace| {
        let offset = crate::trace::Spot::of(trace.pixel, trace.size).0;
        Some(scene.object_of(&scene.seen_at(&Camera::of(settings), offset, &hidden)?))
    });
    if let Some(index) =
        under_pixel.and_then(|it| listed.iter().copied().find(|&index| std::ptr::eq(it, &scene.objects[index])))
    {
        ui.label(RichText::new(tr!("At the chosen pixel")).small().weak());
        object_row(ui, index, &name_of(index), hidden[index], actions);
        ui.separator();
    }
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, listed.len(), |ui, rows| {
        listed[rows].iter().for_each(|&index| object_row(ui, index, &name_of(index), hidden[index], actions));
    });
}

fn object_row(ui: &mut Ui, index: usize, name: &str, is_hidden: bool, actions: &mut impl Emit<ObjectAction>) {
    ui.horizontal(|ui| {
        let switch = ui.add(Checkbox::without_text(&mut !is_hidden));
        switch.widget_info(|| WidgetInfo::selected(egui::Role::CheckBox, true, !is_hidden, tr!("Show %{name}", name)));
        let is_switched = switch.on_hover_text(tr!("A hidden object casts no shadow and stops no ray.")).changed();
        actions.emit_some(is_switched.then_some(ObjectAction::SetHidden(index, !is_hidden)));
        let label = Button::new(name).frame_when_inactive(false).truncate();
        button(ui, label, &tr!("Move the camera to frame it"), ObjectAction::Frame(index), actions);
    });
}

fn views(ui: &mut Ui, cx: &PanelContext, state: &Objects, actions: &mut impl Emit<ObjectAction>) {
    const COLUMNS: f32 = 3.0;
    let width = ((ui.available_width() + 6.0) / COLUMNS - 7.0).clamp(8.0, 160.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        for (index, (opening, bookmark)) in cx.scene().openings().zip(&state.openings).enumerate() {
            let (rect, response) = ui.allocate_exact_size(vec2(width, 0.75 * width), Sense::click());
            let (is_current, palette) = (Camera::of(&cx.session.settings) == opening.camera, ui.palette());
            response.widget_info(|| {
                WidgetInfo::selected(egui::Role::Button, true, is_current, tr!("View %{number}", number = index + 1))
            });
            ui.painter().rect_filled(rect, 0.0, palette.well);
            if let Some(texture) = state.thumbnails.of(bookmark) {
                ui.painter().image(texture.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
            }
            let edge = if is_current || response.hovered() || response.has_focus() {
                (2.0, palette.strong)
            } else {
                (1.0, palette.line)
            };
            ui.painter().rect_stroke(rect, 0.0, edge, StrokeKind::Inside);
            let is_clicked = response.on_hover_text(tr!("Take this camera and its light")).clicked();
            actions.emit_some(is_clicked.then_some(ObjectAction::UseOpening(index)));
        }
    });
}
