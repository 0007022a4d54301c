//! The buttons that lead from a technique to its error, and to the lesson's step that shows its typical failure.

use egui::{Button, Ui};

use crate::app::features::inspection::view::ViewAction;
use crate::app::features::lessons::LessonAction;
use crate::app::features::settings::SettingsAction;
use crate::app::session::context::PanelContext;
use crate::app::ui::emit::Emit;
use crate::app::ui::widgets::button;

pub trait Actions: Emit<LessonAction> + Emit<SettingsAction> + Emit<ViewAction> {}
impl<A: Emit<LessonAction> + Emit<SettingsAction> + Emit<ViewAction>> Actions for A {}

/// A lesson, and its step.
pub type Failure = (&'static str, usize);

pub const RSM: Failure = ("rsm", 2);
pub const LPV: Failure = ("volumes", 1);
pub const CONES: Failure = ("volumes", 3);
pub const HYBRID: Failure = ("volumes", 5);
pub const PRT: Failure = ("prt", 4);
pub const SDF: Failure = ("shadows", 7);
pub const MICROFACETS: Failure = ("materials", 5);
pub const OUTLINES: Failure = ("stylised", 4);
pub const PARTICLES: Failure = ("limits", 6);

pub fn buttons(
    ui: &mut Ui,
    cx: &PanelContext,
    error_view: Option<&str>,
    (lesson, step): Failure,
    actions: &mut impl Actions,
) {
    if cx.in_lesson || cx.in_lecture {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        if let Some(view) = error_view.and_then(|name| name.parse().ok()) {
            let help = tr!("Hold it against the ray tracer");
            button(ui, Button::new(tr!("Show its error")), &help, ViewAction::Show(view), actions);
        }
        let help = tr!("Open the lesson's step that shows it. Your own scene comes back when you leave.");
        button(ui, Button::new(tr!("Show its typical failure")), &help, LessonAction::OpenAt(lesson, step), actions);
    });
    ui.add_space(6.0);
}
