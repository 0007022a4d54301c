//! Small windows over the panels: the keys, the scene's notes, and what this program is.

use egui::{Align2, KeyboardShortcut, RichText, Ui};

use crate::app::action::Action;
use crate::app::state::Sheet;
use crate::app::{Desk, keys};

const MOUSE: [(&str, &str); 5] = [
    ("Click, or right-drag", "Choose a pixel"),
    ("Drag", "Orbit"),
    ("Shift-drag, or middle-drag", "Pan"),
    ("Scroll, or pinch", "Zoom"),
    ("Drag on the dial", "Move the sun"),
];

pub fn show(context: &egui::Context, desk: &Desk, actions: &mut Vec<Action>) {
    let (title, fill): (_, fn(&mut Ui, &Desk)) = match desk.state.sheet {
        Some(Sheet::Keys) => ("Mouse and keys", key_list),
        Some(Sheet::Notes) => ("Notes on this scene", notes),
        Some(Sheet::About) => ("About Bounce Lab", about),
        None => return,
    };
    let mut is_open = !context.input(|input| input.key_pressed(egui::Key::Escape));
    let window = egui::Window::new(title).open(&mut is_open).collapsible(false).resizable(false);
    window.anchor(Align2::CENTER_CENTER, [0.0, 0.0]).show(context, |ui| {
        ui.set_width(440.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        fill(ui, desk);
    });
    if !is_open {
        actions.push(Action::OpenSheet(None));
    }
}

fn key_list(ui: &mut Ui, _: &Desk) {
    let name = |&(modifiers, key, _): &(_, egui::Key, _)| match key {
        egui::Key::Questionmark | egui::Key::OpenBracket | egui::Key::CloseBracket => key.symbol_or_name().into(),
        _ => ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key)),
    };
    let keys = keys::BINDINGS
        .iter()
        .map(|binding| (binding.keys.iter().map(name).collect::<Vec<_>>().join(", "), binding.help));
    let rows: Vec<_> = MOUSE.into_iter().map(|(gesture, help)| (gesture.to_owned(), help)).chain(keys).collect();
    egui::Grid::new("keys").spacing([24.0, 3.0]).show(ui, |ui| {
        for (gesture, help) in rows {
            ui.label(gesture);
            ui.label(RichText::new(help).weak());
            ui.end_row();
        }
    });
}

fn notes(ui: &mut Ui, desk: &Desk) {
    if desk.scene().notes.is_empty() {
        ui.label("Nothing in this scene was simplified or left out.");
    }
    egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
        for note in &desk.scene().notes {
            ui.add(egui::Label::new(note).selectable(true));
        }
    });
}

fn about(ui: &mut Ui, _: &Desk) {
    ui.label(concat!(
        "Bounce Lab ",
        env!("CARGO_PKG_VERSION"),
        " teaches and debugs screen-space global illumination."
    ));
    ui.label(
        "Each pixel casts rays through the depth buffer and takes the sunlight from the pixels that they hit. \
         Click one to see its rays, recorded by the same shader that drew the picture.",
    );
    ui.label(
        RichText::new("MIT licence. Set in Inter and KaTeX's fonts, both under the SIL Open Font License 1.1.").weak(),
    );
}
