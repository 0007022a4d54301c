//! The left column: one of its panels at a time.

use egui::{Align, Button, Layout, RichText, Ui};

use super::{explain, settings};
use crate::app::Desk;
use crate::app::action::Action;

pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let explaining = desk.state.explaining;
    ui.horizontal(|ui| {
        let tabs = [
            ("Settings", false, "How the picture is made"),
            ("Explain", true, "Trace every ray through the real triangles, to see where the march goes wrong"),
        ];
        for (title, explains, help) in tabs {
            let tab =
                ui.add(Button::selectable(explaining == explains, RichText::new(title).heading())).on_hover_text(help);
            actions.extend(tab.clicked().then_some(Action::Explain(explains)));
        }
        if !explaining {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let reset =
                    ui.button("Reset all").on_hover_text("Back to the defaults, and to the scene's own camera and sun");
                actions.extend(reset.clicked().then_some(Action::ResetSettings));
            });
        }
    });
    ui.add_space(4.0);
    if explaining { explain::show(ui, desk, actions) } else { settings::show(ui, desk, actions) }
}
