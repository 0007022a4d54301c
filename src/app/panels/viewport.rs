//! The large picture: picking pixels and moving the camera.

use egui::{
    Align, Color32, Frame, Layout, PointerButton, Rect, Response, RichText, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};
use glam::dvec2;

use super::overlay::{self, Placement};
use super::{legend, sun_dial};
use crate::app::action::Action;
use crate::app::state::Notice;
use crate::app::widgets::{WHOLE_TEXTURE, fit, sentence_case, symbol_button};
use crate::app::{Desk, theme};
use crate::render::Extent;
use crate::scene::Camera;
use crate::settings::{Size, TOP_PYRAMID_LEVEL};
use crate::trace::Verdict;

const HEADER_HEIGHT: f32 = 30.0;

pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let (header, room) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + HEADER_HEIGHT);
    ui.painter().rect_filled(header, 0.0, theme::PANEL);
    ui.scope_builder(UiBuilder::new().max_rect(header.shrink2(vec2(10.0, 0.0))), |ui| title(ui, desk, actions));

    let room = egui::emath::GuiRounding::round_to_pixels(room, ui.pixels_per_point());
    let pixels = (room.size() * ui.pixels_per_point()).round().clamp(vec2(1.0, 1.0), vec2(8192.0, 8192.0));
    let size = Size::new(pixels.x as u32, pixels.y as u32);
    if size != desk.state.viewport {
        actions.push(Action::ResizeViewport(size));
    }

    let response = ui.interact(room, ui.scope_id().with("picture"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, "The picture"));
    if let Some(picture) = desk.pictures.large() {
        let rect = fit(picture.size(), room);
        ui.painter().image(picture.id, rect, WHOLE_TEXTURE, Color32::WHITE);
        if desk.state.view.extent != Extent::ShadowMap {
            let placement = Placement { rect, size: desk.engine.shot().size };
            overlay::paint(&ui.painter_at(rect), placement, desk);
            pick(&response, placement, actions);
        }
    }
    steer(ui, &response, desk, actions);
    if desk.pictures.large().is_some() {
        legend::paint(&ui.painter_at(room), room, desk);
    }
    sun_dial::show(ui, room, desk, actions);
    banners(ui, room, desk, actions);
}

fn title(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let view = desk.state.view;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let mut show_rays = desk.state.show_rays;
        if ui
            .checkbox(&mut show_rays, "Rays")
            .on_hover_text("Draw the chosen pixel's rays over the picture (H)")
            .changed()
        {
            actions.push(Action::ToggleRays);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let cause =
                desk.state.cause().map(|cause| format!(": {}", Verdict::from(cause).label())).unwrap_or_default();
            ui.heading(format!("{}{cause}", view.label)).on_hover_text(view.help);
            if view.extent == Extent::Cells {
                let mut level = desk.state.settings.picture_pyramid_level;
                if ui.add(egui::Slider::new(&mut level, 0..=TOP_PYRAMID_LEVEL).text("level")).changed() {
                    actions.push(Action::Set("picture.pyramid_level", level.into()));
                }
            }
            ui.add(egui::Label::new(RichText::new(view.caption).size(12.0).weak()).truncate());
        });
    });
}

fn pick(response: &Response, placement: Placement, actions: &mut Vec<Action>) {
    let is_picking =
        response.clicked() || response.secondary_clicked() || response.dragged_by(PointerButton::Secondary);
    let pointer = response.interact_pointer_pos().filter(|_| is_picking);
    actions.extend(pointer.and_then(|pointer| placement.pixel_at(pointer)).map(Action::Pick));
}

fn steer(ui: &Ui, response: &Response, desk: &Desk, actions: &mut Vec<Action>) {
    const RADIANS_PER_HEIGHT: f64 = 3.0;
    let (shift, scroll, pinch) =
        ui.input(|input| (input.modifiers.shift, input.smooth_scroll_delta.y, input.zoom_delta()));
    let drag = response.drag_delta() / response.rect.height().max(1.0);
    let (before, drag) = (Camera::of(&desk.state.settings), dvec2(drag.x.into(), drag.y.into()));

    let mut camera = before;
    if drag != glam::DVec2::ZERO {
        if response.dragged_by(PointerButton::Middle) || (shift && response.dragged_by(PointerButton::Primary)) {
            camera = camera.panned(drag);
        } else if response.dragged_by(PointerButton::Primary) {
            camera = camera.orbited(drag * RADIANS_PER_HEIGHT);
        }
    }
    if response.hovered() && (scroll != 0.0 || pinch != 1.0) {
        camera = camera.zoomed(f64::from((-0.002 * scroll).exp() / pinch), desk.scene().size());
    }
    if camera != before {
        actions.push(Action::SetCamera(camera));
    }
}

fn banners(ui: &mut Ui, room: Rect, desk: &Desk, actions: &mut Vec<Action>) {
    let area = room.shrink(10.0).with_max_x((room.right() - sun_dial::WIDTH).max(room.left() + 120.0));
    let card = |edge| Frame::new().fill(theme::PANEL).stroke((1.0, edge)).corner_radius(6).inner_margin(8);
    ui.scope_builder(UiBuilder::new().max_rect(area), |ui| {
        if let Some((activity, share)) = desk.files.progress() {
            card(theme::LINE).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.add(egui::ProgressBar::new(share).desired_width(140.0).desired_height(8.0));
                    ui.label(format!("{activity}…"));
                    actions.extend(ui.button("Cancel").clicked().then_some(Action::CancelLoad));
                });
            });
        }
        if let Err(reason) = desk.engine.shot().can_meet(desk.state.view.needs) {
            card(theme::ORANGE).show(ui, |ui| ui.label(sentence_case(&reason.to_string())));
        }
        let (edge, text) = match &desk.state.notice {
            Some(Notice::Done(text)) => (theme::GREEN, text.clone()),
            Some(Notice::Failed(text)) => (theme::VERMILION, format!("⚠ {text:.900}")),
            None => return,
        };
        card(edge).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                actions.extend(symbol_button(ui, "×", "Dismiss", true).clicked().then_some(Action::DismissNotice));
                ui.vertical(|ui| ui.add(egui::Label::new(text).wrap().selectable(true)));
            });
        });
    });
}
