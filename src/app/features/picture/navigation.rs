//! Looking around with the right button, and flying or walking with the keys while it is held, as in Unity.

use egui::{Key, PointerButton, Response};
use glam::{DVec3, dvec2};

use crate::app::session::context::PanelContext;
use crate::scene::{Camera, Scene};

/// Right and left, up and down, ahead and back.
pub const KEYS: [[Key; 2]; 3] = [[Key::D, Key::A], [Key::E, Key::Q], [Key::W, Key::S]];
/// How far the camera moves in a second, in sizes of what is in sight.
const SPEED: f64 = 0.3;
const HURRY: f64 = 3.0;

pub fn is_held(response: &Response) -> bool {
    response.is_pointer_button_down_on()
        && response.ctx.input(|input| input.pointer.button_down(PointerButton::Secondary))
}

/// The camera after this frame's turn and steps, if there were any.
pub fn moved_camera(response: &Response, cx: &PanelContext) -> Option<Camera> {
    let (steps, seconds, is_hurried) = response.ctx.input(|input| {
        let axis = |[ahead, back]: [Key; 2]| f64::from(input.key_down(ahead)) - f64::from(input.key_down(back));
        (DVec3::from(KEYS.map(axis)), f64::from(input.stable_dt.min(0.25)), input.modifiers.shift)
    });
    let (scene, settings) = (cx.scene(), &cx.session.settings);
    let mut camera = Camera::of(settings);
    if let Some(way) = steps.try_normalize() {
        response.ctx.request_repaint();
        // Close to a wall little is in sight, and the camera must still get away.
        let size = cx.engine.inputs().size_in_sight().max(0.1 * scene.subject_size());
        let steps = way * SPEED * size * seconds * if is_hurried { HURRY } else { 1.0 };
        camera = if cx.session.walks { scene.walk(settings, steps) } else { Scene::fly(settings, steps) };
    }
    let drag = response.drag_delta() / response.rect.height().max(1.0);
    if drag != egui::Vec2::ZERO {
        camera = camera.turned(dvec2(drag.x.into(), drag.y.into()) * 2.0 * camera.spread().min(1.2));
    }
    (camera != Camera::of(settings)).then_some(camera)
}
