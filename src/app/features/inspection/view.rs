//! Choosing the view on show, and the pixel in it.

use glam::{IVec2, Vec2};

use super::Inspection;
use crate::app::prelude::*;
use crate::app::session::context::Effect;
use crate::app::session::selection::Selection;
use crate::render::{VIEWS, View};
use crate::scene::Camera;
use crate::settings::Cause;
use crate::trace::{Pixel, Spot};

#[derive(Clone, Debug, PartialEq)]
pub enum ViewAction {
    Show(&'static View),
    MoveView(isize),
    ShowCause(Cause),
    ToggleRays,
    ResizeViewport(Size),
    Pick(Pixel),
    PickTexel(Pixel),
    /// Turns the camera to the surface in this pixel, and orbits that from then on.
    OrbitAbout(Pixel),
    ToggleWalking,
    Nudge(IVec2),
}

pub fn perform(action: ViewAction, inspection: &mut Inspection, cx: &mut ActionContext) -> Result<()> {
    let (session, inputs) = (&mut *cx.session, cx.engine.inputs());
    match action {
        ViewAction::Show(view) => {
            session.view = view;
            session.caption = tr!("%{name}. %{help}", name = tr!(view.label), help = tr!(view.help));
            cx.effects.push(Effect::ShowPicture);
        }
        ViewAction::MoveView(by) => {
            let view_at = |steps: isize| {
                &VIEWS[(session.view.index() as isize + steps * by).rem_euclid(VIEWS.len() as isize) as usize]
            };
            let next = (1..=VIEWS.len() as isize).map(view_at).find(|view| (view.applies)(&session.settings));
            perform(ViewAction::Show(next.unwrap_or(&VIEWS[0])), inspection, cx)?;
        }
        ViewAction::ShowCause(cause) => {
            session.settings.picture_cause = cause;
            session.selection.turn_to(0);
            perform(ViewAction::Show("cause".parse()?), inspection, cx)?;
        }
        ViewAction::ToggleRays => session.show_rays = !session.show_rays,
        ViewAction::ResizeViewport(size) => session.viewport = size,
        ViewAction::Pick(pixel) => {
            (session.selection, inspection.texel) = (Selection::picked(Spot::of(pixel, inputs.size)), None)
        }
        ViewAction::OrbitAbout(pixel) => {
            let seen = session.scene.data.point_seen_at(&session.settings, Spot::of(pixel, inputs.size).0);
            if let Some(target) = seen.filter(|&point| point != session.settings.camera_position) {
                Camera { target, ..Camera::of(&session.settings) }.write(&mut session.settings)?;
                session.selection = Selection::picked(Spot::default());
            }
        }
        ViewAction::ToggleWalking => session.walks ^= true,
        ViewAction::PickTexel(texel) => inspection.texel = Some(texel),
        ViewAction::Nudge(by) => {
            let (view, size) = (session.view, session.view.size(inputs));
            let Some(moved) = inspection
                .chosen_in(view, &session.selection, inputs, cx.probe.trace())
                .map(|pixel| pixel.moved(by, size))
            else {
                return Ok(());
            };
            // A magnified picture follows, so that the pick never leaves the frame.
            let zoom = &mut inspection.framing_mut(view).zoom;
            let (place, slack) = (moved.centre() / size.as_vec2(), Vec2::splat(0.3 / zoom.factor));
            zoom.centre = if zoom.factor > 1.0 { zoom.centre.clamp(place - slack, place + slack) } else { zoom.centre };
            perform(
                if view.extent.is_picture() { ViewAction::Pick(moved) } else { ViewAction::PickTexel(moved) },
                inspection,
                cx,
            )?;
        }
    }
    Ok(())
}
