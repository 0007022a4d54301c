//! What the window says about edits that are in no shader's file yet.

use super::editor::{Editor, EditorAction, file_name_of};
use crate::app::prelude::*;
use crate::app::ui::bar;
use crate::app::ui::widgets::card;
use crate::state::StoredDraft;

fn open(draft: &StoredDraft) -> EditorAction {
    EditorAction::OpenDraft(draft.clone().into())
}

fn age(draft: &StoredDraft) -> String {
    match draft.minutes_old() {
        None => String::new(),
        Some(minutes @ ..120) => tr!("%{minutes} min ago", minutes),
        Some(minutes @ ..2880) => tr!("%{hours} hours ago", hours = minutes / 60),
        Some(minutes) => tr!("%{days} days ago", days = minutes / 1440),
    }
}

pub fn menu_entries(editor: &Editor) -> Vec<(Button<'static>, EditorAction)> {
    let entry =
        |draft: &StoredDraft| (Button::new(file_name_of(&draft.source())).shortcut_text(age(draft)), open(draft));
    editor.other_drafts().map(entry).collect()
}

pub fn show_bar(ui: &mut Ui, editor: &Editor, actions: &mut impl Emit<EditorAction>) {
    let Some(draft) = editor.draft_to_offer() else { return };
    let words =
        tr!("You have edits to “%{file}” that are not saved and not open.", file = file_name_of(&draft.source()));
    let buttons = [
        (tr!("Later"), tr!("They stay under File → Unsaved edits"), EditorAction::DismissDrafts),
        (tr!("Show them"), draft.source().to_string(), open(draft)),
    ];
    bar::show(ui, "drafts", words, buttons, actions);
}

/// Shows the cards above the text in the editor.
pub fn show_cards(ui: &mut Ui, editor: &Editor, actions: &mut impl Emit<EditorAction>) {
    let mut show = |edge, words: String, buttons: Vec<(String, String, EditorAction)>| {
        card(ui, edge).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(words);
                for (label, help, action) in buttons {
                    button(ui, Button::new(label), &help, action, actions);
                }
            });
        });
    };
    if let Some(failure) = &editor.store_failure {
        show(theme::VERMILION, format!("⚠ {failure}"), Vec::new());
    }
    if editor.is_in_conflict() {
        let buttons = vec![
            (tr!("Keep my edits"), tr!("The file stays as it is until you save"), EditorAction::KeepDraft),
            (tr!("Use the file"), tr!("Ctrl+Z in the text brings your edits back"), EditorAction::UseFile),
        ];
        show(theme::ORANGE, tr!("The file has changed, and so has the text here."), buttons);
    } else if let Some(rival) = editor.rival_draft().filter(|_| editor.draft_to_offer().is_none()) {
        let swap = (tr!("Show them"), tr!("The text here is kept too"), open(rival));
        show(theme::ORANGE, tr!("This shader has other edits that are not saved."), vec![swap]);
    }
}
