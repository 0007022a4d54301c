//! What the pointer does over a picture.

use egui::PointerButton::{Middle, Primary, Secondary};
use egui::Response;
use glam::dvec2;

use super::navigation;
use crate::app::features::inspection::action::InspectAction;
use crate::app::features::inspection::context::ViewContext;
use crate::app::features::inspection::view::ViewAction;
use crate::app::features::settings::SettingsAction;
use crate::app::prelude::*;
use crate::app::ui::placement::Placement;
use crate::scene::Camera;

pub fn interact(
    ui: &Ui,
    response: &Response,
    placement: Placement,
    cx: &ViewContext,
    actions: &mut (impl Emit<InspectAction> + Emit<SettingsAction> + Emit<ViewAction>),
) {
    let session = cx.session;
    let is_texture = !session.view.extent.is_picture();
    let (egui::Modifiers { command, alt, .. }, pinch, origin) =
        ui.input(|input| (input.modifiers, input.zoom_delta(), input.pointer.press_origin()));
    let pointer = response.interact_pointer_pos();

    // On a touch screen a pinch moves the camera, and the buttons magnify.
    let is_pinched = response.hovered() && pinch != 1.0 && ui.multi_touch().is_none();

    let moves_camera = !is_texture && cx.inspection.picture.zoom.factor <= 1.0;
    let is_scrubbed = (alt && response.dragged_by(Primary)) || (!moves_camera && response.dragged_by(Secondary));
    if moves_camera && response.double_clicked() {
        actions.emit_some(pointer.and_then(|pointer| placement.pixel_at(pointer)).map(ViewAction::OrbitAbout));
    } else if moves_camera && navigation::is_held(response) {
        actions.emit_some(navigation::moved_camera(response, cx).map(SettingsAction::SetCamera));
    } else if response.clicked() || is_scrubbed {
        let pick = if is_texture { ViewAction::PickTexel } else { ViewAction::Pick };
        actions.emit_some(pointer.and_then(|pointer| placement.pixel_at(pointer)).map(pick));
    } else if let Some((from, to)) = origin.zip(pointer).filter(|_| command && response.dragged_by(Primary)) {
        actions.emit(InspectAction::SetRegion(Some([from, to].map(|corner| placement.nearest_pixel(corner)))));
    } else if !moves_camera || is_pinched {
        // A magnified picture is handled as a picture, and the camera stays.
        let factor = if response.hovered() { pinch / scrolled(response) } else { 1.0 };
        if factor != 1.0 || response.drag_delta() != Vec2::ZERO {
            let about = response.hover_pos().unwrap_or(placement.room.center());
            actions.emit(InspectAction::SetZoom(placement.moved(factor, about, response.drag_delta())));
        }
    } else {
        actions.emit_some(dragged_camera(Camera::of(&session.settings), response, cx).map(SettingsAction::SetCamera));
    }
}

/// What the wheel multiplies a distance by.
fn scrolled(response: &Response) -> f32 {
    (-0.002 * response.ctx.input(|input| input.smooth_scroll_delta.y)).exp()
}

/// The camera after orbiting, panning and moving in, if the pointer did any of those.
pub fn dragged_camera(before: Camera, response: &Response, cx: &PanelContext) -> Option<Camera> {
    const RADIANS_PER_HEIGHT: f64 = 3.0;
    let drag = response.drag_delta() / response.rect.height().max(1.0);
    let (drag, mut camera) = (dvec2(drag.x.into(), drag.y.into()), before);
    if let Some(touch) = response.ctx.multi_touch().filter(|touch| response.rect.contains(touch.start_pos)) {
        let shift = touch.translation_delta / response.rect.height().max(1.0);
        camera = camera.panned(dvec2(shift.x.into(), shift.y.into()));
        camera = camera.zoomed(touch.zoom_delta.recip().into(), cx.scene().subject_size());
    } else if drag != glam::DVec2::ZERO {
        if response.dragged_by(Middle)
            || (response.dragged_by(Primary) && response.ctx.input(|input| input.modifiers.shift))
        {
            camera = camera.panned(drag);
        } else if response.dragged_by(Primary) {
            camera = camera.orbited(drag * RADIANS_PER_HEIGHT);
        }
    }
    if response.hovered() && scrolled(response) != 1.0 {
        camera = camera.zoomed(scrolled(response).into(), cx.scene().subject_size());
    }
    (camera != before).then_some(camera)
}
