//! Undo and redo, of the settings and the bookmarks.

use std::sync::Arc;

use egui::util::undoer::Undoer;

use crate::settings::Settings;
use crate::state::Bookmark;

pub type Undoable = (Settings, Arc<Vec<Bookmark>>);

pub type History = Undoer<Undoable>;

/// A whole drag, scroll or stretch of typing is one change.
pub fn record(history: &mut History, now: &Undoable, context: &egui::Context) {
    const SCROLL_PAUSE: f32 = 0.4;
    let (is_dragging, since_scroll) = context.input(|input| (input.pointer.any_down(), input.time_since_last_scroll()));
    if !is_dragging && !context.text_edit_focused() && since_scroll > SCROLL_PAUSE {
        // The first call forgets what could be redone, and the second spares the wait for a still state.
        history.feed_state(0.0, now);
        history.add_undo(now);
    }
}
