//! The bar under the menus, while a link waits for a file or the user's own work is set aside for one.

use egui::Ui;

use super::{LinkAction, Links};
use crate::app::ui::bar;
use crate::app::ui::emit::Emit;
use crate::state::Link;

pub fn show(ui: &mut Ui, links: &Links, in_lesson: bool, actions: &mut impl Emit<LinkAction>) {
    let (words, buttons) = match (links.pending.as_ref().and_then(Link::missing), &links.substitute) {
        (Some(file), _) => (
            tr!(
                "This link needs the file “%{file}”. Ask its sender for it, and drop it on the window.",
                file = format!("{:.60}", file.name())
            ),
            [
                (tr!("Cancel"), tr!("Leave the link unopened"), LinkAction::CancelPending),
                (tr!("Choose the file…"), tr!("It stays on your computer"), LinkAction::ChooseFile),
            ],
        ),
        (None, substitute) if links.is_visiting && !in_lesson => (
            match substitute {
                Some(file) => tr!("You have opened a link. Your “%{file}” is not the same as its sender's.", file),
                None => tr!("You have opened a link. Your own scene and settings are kept aside."),
            },
            [
                (tr!("Keep this instead"), tr!("Replaces your own scene and settings"), LinkAction::KeepVisit),
                (tr!("Back to my work"), tr!("Leaves the link"), LinkAction::EndVisit),
            ],
        ),
        _ => return,
    };
    bar::show(ui, "link", words, buttons, actions);
}
