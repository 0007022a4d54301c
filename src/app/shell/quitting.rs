//! Closing the window, which asks first if that would lose work.

use egui::{Context, Modal};

use super::feature_set::Action;
use crate::app::prelude::*;

#[derive(Default)]
pub enum Quitting {
    #[default]
    No,
    /// The question is open, with sentences that say what would be lost, and why.
    Asking(Vec<String>),
    Confirmed,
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
