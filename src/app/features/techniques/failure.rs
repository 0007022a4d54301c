//! The buttons that lead from a technique to its error, and to the lesson's step that shows its typical failure.

use crate::app::features::inspection::view::ViewAction;
use crate::app::features::lessons::LessonAction;
use crate::app::features::settings::SettingsAction;
use crate::app::prelude::*;
use crate::lesson::step_titled;

pub trait Actions: Emit<LessonAction> + Emit<SettingsAction> + Emit<ViewAction> {}
impl<A: Emit<LessonAction> + Emit<SettingsAction> + Emit<ViewAction>> Actions for A {}

/// A lesson, and the English title of its step.
pub type Failure = (&'static str, &'static str);

/// A distance field's failure, which like the next is explained in a panel of its own.
pub const SDF: Failure = ("shadows", "Thinner than a cell");
pub const MICROFACETS: Failure = ("materials", "The white furnace");

pub fn buttons(
    ui: &mut Ui,
    cx: &PanelContext,
    error_view: Option<&str>,
    (lesson, title): Failure,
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
        if ui.button(tr!("Show its typical failure")).on_hover_text(help).clicked() {
            actions.emit_some(step_titled(lesson, title).map(|step| LessonAction::OpenAt(lesson, step)));
        }
    });
    ui.add_space(6.0);
}
