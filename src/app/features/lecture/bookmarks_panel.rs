//! The lecture's bookmarks in order, and the current one's name and buttons.

use egui::{Button, TextEdit, Ui};

use super::LectureAction;
use super::bookmarks::{BookmarkAction, Bookmarks};
use crate::app::features::export::{ExportAction, ExportKind};
use crate::app::ui::emit::Emit;
use crate::app::ui::widgets::{button, hint, symbol_button};
use crate::state::Bookmark;

pub fn show(ui: &mut Ui, bookmarks: &Bookmarks, actions: &mut (impl Emit<BookmarkAction> + Emit<LectureAction>)) {
    if bookmarks.list.is_empty() {
        hint(
            ui,
            &tr!(
                "A bookmark holds the scene, the camera, the view, the pixel and every setting. Add some, press %{key}, and step through them with PageDown.",
                key = actions.shortcut(ui.ctx(), &LectureAction::ToggleLecture)
            ),
        );
        return button(
            ui,
            Button::new(tr!("Open the example lecture")),
            &tr!("Five bookmarks on direct and indirect light"),
            BookmarkAction::OpenExample,
            actions,
        );
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if let Some((index, bookmark)) = bookmarks.current.and_then(|index| Some((index, bookmarks.list.get(index)?))) {
            ui.horizontal_wrapped(|ui| editor(ui, index, bookmark, bookmarks.list.len(), actions));
        }
        ui.horizontal_wrapped(|ui| {
            for (index, Bookmark { name, .. }) in bookmarks.list.iter().enumerate() {
                let more = if name.chars().count() > 30 { "…" } else { "" };
                let card =
                    Button::new(format!("{}  {name:.30}{more}", index + 1)).selected(bookmarks.current == Some(index));
                button(ui, card.wrap_mode(egui::TextWrapMode::Extend), name, BookmarkAction::Visit(index), actions);
            }
        });
    });
}

fn editor(ui: &mut Ui, index: usize, bookmark: &Bookmark, count: usize, actions: &mut impl Emit<BookmarkAction>) {
    // The name is taken when the typing ends, so that a rename is one change to undo.
    let (label, id) = (ui.label(tr!("Name")), ui.scope_id().with(("name", index)));
    let mut name = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| bookmark.name.clone());
    let width = (ui.available_width() - 260.0).max(150.0);
    let field = ui
        .add(TextEdit::singleline(&mut name).id(id).char_limit(Bookmark::LONGEST_NAME).desired_width(width))
        .labelled_by(label.id);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, name));
    } else if ui.data_mut(|data| data.remove_temp::<String>(id)).is_some() {
        actions.emit(BookmarkAction::Rename(index, name));
    }
    for (symbol, help, to) in
        [("‹", tr!("Move it earlier"), index.wrapping_sub(1)), ("›", tr!("Move it later"), index + 1)]
    {
        actions.emit_some(
            symbol_button(ui, symbol, &help, to < count).clicked().then_some(BookmarkAction::Swap(index, to)),
        );
    }
    button(
        ui,
        Button::new(tr!("Update")),
        &tr!("Put what is on show now in its place"),
        BookmarkAction::Update(index),
        actions,
    );
    button(ui, Button::new(tr!("Remove")), &tr!("Undo brings it back"), BookmarkAction::Remove(index), actions);
}

pub fn tools(
    ui: &mut Ui,
    bookmarks: &Bookmarks,
    actions: &mut (impl Emit<BookmarkAction> + Emit<ExportAction> + Emit<LectureAction>),
) {
    button(ui, Button::new(tr!("Present")), &tr!("Lecture mode"), LectureAction::ToggleLecture, actions);
    if !bookmarks.list.is_empty() {
        let save = Button::new(if bookmarks.is_unsaved() { tr!("Save…") } else { tr!("Save again…") });
        button(ui, save, &tr!("Write them to a file of their own"), ExportAction::Save(ExportKind::Lecture), actions);
    }
    button(ui, Button::new(tr!("Add")), &tr!("Bookmark what is on show now"), BookmarkAction::Add, actions);
}
