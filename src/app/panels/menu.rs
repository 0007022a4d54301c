//! The menu bar.

use egui::{Button, KeyboardShortcut, Ui};
use strum::VariantArray;

use super::pass_strip;
use crate::app::action::Action;
use crate::app::state::Sheet;
use crate::app::{Desk, keys};
use crate::render::VIEWS;
use crate::settings::{BuiltIn, SceneSource};

pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    ui.spacing_mut().interact_size.y = 26.0;
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        let menus = [("File", file as fn(&mut Menu, &Desk)), ("Scene", scene), ("View", view), ("Help", help)];
        for (title, fill) in menus {
            ui.menu_button(title, |ui| fill(&mut Menu { ui, actions }, desk));
        }
        pass_strip::show(ui, desk, actions);
    });
}

struct Menu<'a> {
    ui: &'a mut Ui,
    actions: &'a mut Vec<Action>,
}

impl Menu<'_> {
    fn add(&mut self, button: Button, action: Action) {
        if self.ui.add(button).clicked() {
            self.actions.push(action);
        }
    }

    fn item(&mut self, label: &str, action: Action) {
        self.add(Button::new(label), action);
    }

    fn shortcut(&mut self, label: &str, shortcut: KeyboardShortcut, action: Action) {
        let keys = self.ui.ctx().format_shortcut(&shortcut);
        self.add(Button::new(label).shortcut_text(keys), action);
    }

    /// A submenu, greyed out while it has no entries.
    fn list<'b>(&mut self, title: &str, entries: impl ExactSizeIterator<Item = (Button<'b>, Action)>) {
        const MOST: usize = 500;
        let actions = &mut *self.actions;
        self.ui.add_enabled_ui(entries.len() > 0, |ui| {
            ui.menu_button(title, |ui| {
                egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    let mut menu = Menu { ui, actions };
                    entries.take(MOST).for_each(|(button, action)| menu.add(button, action));
                });
            });
        });
    }
}

fn file(menu: &mut Menu, desk: &Desk) {
    menu.shortcut("Open…", keys::OPEN, Action::AskToOpen);
    let recent = desk.files.recent.files.iter().map(|file| {
        let name = |path: &std::path::Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        (Button::new(name(file)).shortcut_text(file.parent().map(name).unwrap_or_default()), Action::Open(file.clone()))
    });
    menu.list("Open recent", recent);
    menu.shortcut("Save settings as…", keys::SAVE, Action::AskToSave);
    menu.ui.separator();
    menu.shortcut("Quit", keys::QUIT, Action::Quit);
}

fn scene(menu: &mut Menu, desk: &Desk) {
    for &scene in BuiltIn::VARIANTS {
        let about = match scene {
            BuiltIn::Room => "colours that bleed",
            BuiltIn::Corner => "nothing hidden",
            BuiltIn::Railing => "thin bars",
            BuiltIn::Cube1 | BuiltIn::Cube2 => "from the homework",
            BuiltIn::Cave => "lit by the bounce",
        };
        let is_open = desk.state.settings.scene == SceneSource::BuiltIn(scene);
        menu.add(
            Button::selectable(is_open, scene.to_string()).shortcut_text(about),
            Action::Open(scene.to_string().into()),
        );
    }
    menu.ui.separator();
    let catalogue = &desk.scene().catalogue;
    let scenes = catalogue.scenes.iter().enumerate();
    menu.list(
        "Scenes in the file",
        scenes
            .map(|(index, name)| (Button::selectable(index == catalogue.scene, name), Action::OpenSceneInFile(index))),
    );
    menu.list(
        "Cameras in the file",
        catalogue.cameras.iter().map(|(name, camera)| (Button::new(name), Action::SetCamera(*camera))),
    );
    menu.list("Suns in the file", catalogue.suns.iter().map(|(name, sun)| (Button::new(name), Action::SetSun(*sun))));
    menu.ui.separator();
    menu.item("Notes on this scene", Action::OpenSheet(Some(Sheet::Notes)));
}

fn view(menu: &mut Menu, desk: &Desk) {
    for view in VIEWS {
        menu.add(Button::selectable(desk.state.view == view, view.label), Action::Show(view));
    }
    menu.ui.separator();
    let rays = if desk.state.show_rays { "Hide the rays" } else { "Show the rays" };
    menu.add(Button::new(rays).shortcut_text("H"), Action::ToggleRays);
    menu.add(Button::new("Reset the camera").shortcut_text("F"), Action::ResetCamera);
}

fn help(menu: &mut Menu, _: &Desk) {
    menu.add(Button::new("Mouse and keys").shortcut_text("?"), Action::OpenSheet(Some(Sheet::Keys)));
    menu.item("About Bounce Lab", Action::OpenSheet(Some(Sheet::About)));
}
