//! Finding text in the source, whatever its case.

use std::ops::Range;

use egui::{Key, Modifiers, TextEdit, Ui};

use crate::app::ui::widgets::symbol_button;

#[derive(Clone, Default)]
pub struct Find {
    pub is_open: bool,
    pub wants_focus: bool,
    sought: String,
    current: usize,
}

impl Find {
    /// The byte range of each match.
    pub fn matches(&self, text: &str) -> Vec<Range<usize>> {
        if !self.is_open || self.sought.is_empty() {
            return Vec::new();
        }
        let (text, sought) = (text.to_ascii_lowercase(), self.sought.to_ascii_lowercase());
        text.match_indices(&sought).map(|(start, found)| start..start + found.len()).collect()
    }

    pub fn current(&self, matches: &[Range<usize>]) -> Option<Range<usize>> {
        matches.get(self.current.checked_rem(matches.len())?).cloned()
    }

    /// Says whether another match has become the current one.
    pub fn show(&mut self, ui: &mut Ui, text: &str) -> bool {
        let row = ui.horizontal(|ui| {
            let label = ui.weak(tr!("Find text"));
            let field = ui.add(TextEdit::singleline(&mut self.sought).desired_width(180.0)).labelled_by(label.id);
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if std::mem::take(&mut self.wants_focus) || is_entered {
                field.request_focus();
            }
            let (count, is_back) = (self.matches(text).len(), ui.input(|input| input.modifiers.shift));
            let earlier =
                symbol_button(ui, "‹", &tr!("Previous match"), count > 0).clicked() || (is_entered && is_back);
            let later = symbol_button(ui, "›", &tr!("Next match"), count > 0).clicked() || (is_entered && !is_back);
            let moved = self.current + usize::from(later) + count - usize::from(earlier && count > 0);
            self.current = if field.changed() { 0 } else { moved % count.max(1) };
            ui.weak(format!("{} / {count}", (self.current + 1).min(count)));
            self.is_open &=
                !(field.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)));
            field.changed() || earlier || later
        });
        row.inner
    }
}
