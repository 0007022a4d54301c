//! Closing the window, which asks first if that would lose work.

use egui::{Button, Context, Modal, ViewportCommand};

use super::action::Action;
use super::app::App;
use crate::app::ui::widgets::{button, heading};

#[derive(Default)]
pub enum Quitting {
    #[default]
    No,
    /// The question is open, with sentences that say what would be lost, and why.
    Asking(Vec<String>),
    Confirmed,
}

impl App {
    /// Stores all that can be stored, and gives a sentence for each piece of work that is still in no file.
    pub fn store_work(&mut self) -> Vec<String> {
        let stored = self.save_last_state();
        let shaders = self.features.student.editor.unstored().into_iter();
        let mut at_risk: Vec<_> = shaders.map(|file| tr!("Your edits to “%{file}” are not saved.", file)).collect();
        let bookmarks = self.own_bookmarks();
        if !self.autosave.holds(&bookmarks.list) && !bookmarks.is_in_its_file() {
            at_risk.push(tr!("Your bookmarks are not saved."));
        }
        if let Err(error) = stored.as_ref().map_err(|error| format!("{error:#}"))
            && !at_risk.is_empty()
        {
            at_risk.push(error);
        }
        at_risk
    }

    /// This must be called whether or not the window is in sight.
    pub fn answer_close_request(&mut self) {
        if matches!(self.quitting, Quitting::Confirmed) || !self.context.input(|it| it.viewport().close_requested()) {
            return;
        }
        let at_risk = self.store_work();
        if !at_risk.is_empty() {
            self.quitting = Quitting::Asking(at_risk);
            for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false)] {
                self.context.send_viewport_cmd(command);
            }
        }
    }
}

pub fn show(context: &Context, quitting: &Quitting, actions: &mut Vec<Action>) {
    let Quitting::Asking(sentences) = quitting else { return };
    let modal = Modal::new(egui::Id::unique("quitting")).show(context, |ui| {
        ui.set_width(420.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        heading(ui, tr!("Quit and lose your work?"));
        sentences.iter().for_each(|sentence| _ = ui.label(sentence));
        ui.horizontal(|ui| {
            let help = tr!("Leaves the window open, so that you can save");
            button(ui, Button::new(tr!("Go back and save")), &help, Action::CancelQuit, actions);
            button(ui, Button::new(tr!("Quit anyway")), &tr!("This work is lost"), Action::ConfirmQuit, actions);
        });
    });
    actions.extend(modal.should_close().then_some(Action::CancelQuit));
}
