//! The frame's passes in order, as switches.

use egui::{Button, RichText, Stroke, Ui, vec2};

use crate::app::action::Action;
use crate::app::{Desk, theme};
use crate::settings::{SPECS, Spec};

const BUTTON_WIDTH: f32 = 92.0;
const GBUFFER_HELP: &str = "Draws each pixel's albedo, depth, normal, visibility and position. Every later pass reads it, so it has no switch.";

pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let mut passes: Vec<Option<&Spec>> =
        SPECS.iter().filter(|spec| spec.key.starts_with("passes.")).map(Some).collect();
    passes.insert(1, None);
    let width = passes.len() as f32 * (BUTTON_WIDTH + 24.0) + 30.0;
    ui.add_space((0.5 * (ui.max_rect().width() - width) - ui.min_rect().width()).max(16.0));
    ui.label(RichText::new("Passes").weak());
    for (place, pass) in passes.into_iter().enumerate() {
        if place > 0 {
            ui.label(RichText::new("→").weak());
        }
        let Some(spec) = pass else {
            let fixed = Button::new((egui::Atom::grow(), "GBuffer", egui::Atom::grow()))
                .fill(theme::LINE)
                .sense(egui::Sense::hover());
            ui.add(fixed.min_size(vec2(BUTTON_WIDTH, 26.0))).on_hover_text(GBUFFER_HELP);
            continue;
        };
        let is_on = (spec.get)(&desk.state.settings).as_bool() == Some(true);
        let label = if is_on { RichText::new(spec.label) } else { RichText::new(spec.label).weak().strikethrough() };
        let button = Button::new((egui::Atom::grow(), label, egui::Atom::grow()))
            .selected(is_on)
            .stroke(Stroke::new(1.0, theme::LINE));
        let switch = if is_on { "Click to switch it off." } else { "Click to switch it on." };
        if ui
            .add(button.min_size(vec2(BUTTON_WIDTH, 26.0)))
            .on_hover_text(format!("{}\n{switch}", spec.help()))
            .clicked()
        {
            actions.push(Action::Set(spec.key, (!is_on).into()));
        }
    }
}
