//! The panels. Each is a file here and a row of [`PANELS`].

mod channels;
mod explain;
mod legend;
mod march;
mod march_plot;
mod menu;
mod overlay;
mod pass_strip;
mod pixel;
mod rays;
mod setting_row;
mod settings;
mod sheets;
mod sidebar;
mod status;
mod sun_dial;
mod viewport;

use egui::{Frame, Margin, Ui};

use super::action::Action;
use super::{Desk, theme};

type Show = fn(&mut Ui, &Desk, &mut Vec<Action>);

#[derive(Clone, Copy)]
enum Place {
    Top,
    Bottom,
    Left,
    Right,
}

struct Panel {
    name: &'static str,
    place: Place,
    /// Its width or height, given the room that is left.
    size: fn(egui::Vec2) -> f32,
    show: Show,
}

/// Each takes its place from what those before it left. The viewport gets the rest.
const PANELS: &[Panel] = &[
    Panel { name: "menu", place: Place::Top, size: |_| 40.0, show: menu::show },
    Panel { name: "status", place: Place::Bottom, size: |_| 28.0, show: status::show },
    Panel { name: "inspector", place: Place::Right, size: |room| (0.29 * room.x).clamp(384.0, 540.0), show: inspector },
    Panel {
        name: "channels",
        place: Place::Bottom,
        size: |room| (0.06 * room.x + 48.0).min(160.0),
        show: channels::show,
    },
    Panel {
        name: "sidebar",
        place: Place::Left,
        size: |room| (0.22 * room.x).clamp(254.0, 300.0),
        show: sidebar::show,
    },
];

const INSPECTOR: &[Panel] = &[
    Panel { name: "pixel", place: Place::Top, size: |_| 154.0, show: pixel::show },
    Panel {
        name: "march",
        place: Place::Bottom,
        size: |room| (0.655 * room.y).min(460.0).max(room.y - 400.0),
        show: march::show,
    },
];

const MARGIN: Margin = Margin::symmetric(10, 6);

pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    lay_out(ui, PANELS, desk, actions);
    egui::CentralPanel::no_frame()
        .frame(Frame::new().fill(theme::WELL))
        .show(ui, |ui| viewport::show(ui, desk, actions));
    sheets::show(ui.ctx(), desk, actions);
}

fn inspector(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    lay_out(ui, INSPECTOR, desk, actions);
    egui::CentralPanel::no_frame()
        .frame(Frame::new().inner_margin(MARGIN))
        .show(ui, |ui| rays::show(ui, desk, actions));
}

fn lay_out(ui: &mut Ui, panels: &[Panel], desk: &Desk, actions: &mut Vec<Action>) {
    for panel in panels {
        let container = match panel.place {
            Place::Top => egui::Panel::top(panel.name),
            Place::Bottom => egui::Panel::bottom(panel.name),
            Place::Left => egui::Panel::left(panel.name),
            Place::Right => egui::Panel::right(panel.name),
        };
        // The inspector only holds other panels, which bring their own margins.
        let margin = if matches!(panel.place, Place::Right) { Margin::ZERO } else { MARGIN };
        container
            .resizable(false)
            .exact_size((panel.size)(ui.available_size()).round().max(0.0))
            .frame(Frame::new().fill(theme::PANEL).inner_margin(margin))
            .show(ui, |ui| (panel.show)(ui, desk, actions));
    }
}
