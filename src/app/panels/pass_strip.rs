//! The frame's passes in order, as switches.

use egui::{Atom, Button, RichText, Stroke, Ui, vec2};

use crate::app::Desk;
use crate::app::action::Action;
use crate::app::theme::Inked;
use crate::app::widgets::button;
use crate::settings::Spec;

pub struct Switch {
    pub key: &'static str,
    /// A lecture's captions.
    pub when_on: &'static str,
    pub when_off: &'static str,
}

pub const SWITCHES: &[Switch] = &[
    Switch {
        key: "passes.shadow",
        when_on: "Shadow on: the sun's depth map says which surfaces it reaches.",
        when_off: "Shadow off: visibility is 1, so the sun shines through everything.",
    },
    Switch {
        key: "passes.direct",
        when_on: "Direct on: reflected sunlight is in the picture.",
        when_off: "Direct off: sunlight leaves the picture, but still feeds the bounce.",
    },
    Switch {
        key: "passes.indirect",
        when_on: "Indirect on: rays gather the light that other surfaces reflect.",
        when_off: "Indirect off: no rays are cast, so shadows are black.",
    },
    Switch {
        key: "passes.accumulate",
        when_on: "Accumulate on: the rays of all frames are averaged.",
        when_off: "Accumulate off: this is one frame's rays alone.",
    },
];

/// In the middle of the room that is left.
pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    const ARROW: f32 = 20.0;
    let count = SWITCHES.len() as f32 + 1.0;
    let size = vec2((ui.available_width() / count - ARROW - 2.0).clamp(0.0, 104.0), 26.0);
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.add_space((0.5 * (ui.available_width() - count * (size.x + ARROW))).max(4.0));
    for (place, switch) in SWITCHES.iter().enumerate() {
        if place == 1 {
            ui.weak("→");
            let fixed =
                Button::new((Atom::grow(), "GBuffer", Atom::grow())).fill(ui.ink().line).sense(egui::Sense::hover());
            let help = tr!(
                "Draws each pixel's albedo, depth, normal, visibility and position. Every later pass reads it, so it has no switch."
            );
            ui.add(fixed.min_size(size)).on_hover_text(help);
        }
        if place > 0 {
            ui.weak("→");
        }
        let Ok(spec) = Spec::find(switch.key) else { continue };
        let is_on = (spec.get)(&desk.state.settings) == true.into();
        let name =
            if desk.state.lecture.is_on { format!("{}  {}", place + 1, tr!(spec.label)) } else { tr!(spec.label) };
        let label = if is_on { RichText::new(name) } else { RichText::new(name).weak().strikethrough() };
        let face =
            Button::new((Atom::grow(), label, Atom::grow())).selected(is_on).stroke(Stroke::new(1.0, ui.ink().line));
        let help = format!(
            "{}\n{}",
            tr!(spec.help()),
            if is_on { tr!("Click to switch it off") } else { tr!("Click to switch it on") }
        );
        button(ui, face.min_size(size), &help, Action::SwitchPass(place), actions);
    }
}
