//! The keys that edit code differently from egui's plain text.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{Event, Key, Ui};

const INDENT: &str = "  ";

/// Acts on this frame's keys before the text field sees them.
pub fn handle_keys(ui: &Ui, id: egui::Id, text: &mut String) {
    let Some(mut state) = TextEditState::load(ui.ctx(), id) else { return };
    let Some(selection) = state.cursor.char_range().map(|range| range.as_sorted_char_range()) else { return };
    let mut selection = selection.start.0..selection.end.0;
    let before = selection.clone();
    ui.input_mut(|input| {
        input.events.retain(|event| match event {
            Event::Key { key: Key::Tab, pressed: true, modifiers, .. } if modifiers.shift || !selection.is_empty() => {
                selection = shift_lines(text, selection.clone(), modifiers.shift);
                false
            }
            _ => true,
        });
        // Enter starts the new line as far in as the last one.
        let line = text[..byte_at(text, selection.start)].rsplit('\n').next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, .. });
        if let Some(index) = input.events.iter().position(is_enter).filter(|_| !indent.is_empty()) {
            input.events.insert(index + 1, Event::Text(indent.into()));
        }
    });
    if selection != before {
        state
            .cursor
            .set_char_range(Some(CCursorRange::two(CCursor::new(selection.start), CCursor::new(selection.end))));
        state.store(ui.ctx(), id);
    }
}

fn byte_at(text: &str, characters: usize) -> usize {
    text.char_indices().nth(characters).map_or(text.len(), |(byte, _)| byte)
}

/// Indents or outdents every line that the selection touches, and gives the selection afterwards, in characters.
fn shift_lines(text: &mut String, selection: Range<usize>, is_outdent: bool) -> Range<usize> {
    let mut ends = [selection.start, selection.end];
    let mut line_start = 0;
    let shift = |line: &str| {
        let start = line_start;
        line_start += line.chars().count() + 1;
        // A selection that ends where a line starts does not take that line in.
        if line_start <= selection.start || start >= selection.end.max(selection.start + 1) || line.is_empty() {
            return line.to_owned();
        }
        let shifted = match is_outdent {
            true => [INDENT, "\t", " "].iter().find_map(|indent| line.strip_prefix(indent)).unwrap_or(line).into(),
            false => format!("{INDENT}{line}"),
        };
        for (end, original) in ends.iter_mut().zip([selection.start, selection.end]).filter(|(_, it)| *it > start) {
            *end += shifted.len().saturating_sub(line.len());
            *end -= line.len().saturating_sub(shifted.len()).min(original - start);
        }
        shifted
    };
    *text = text.split('\n').map(shift).collect::<Vec<_>>().join("\n");
    ends[0]..ends[1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifting_moves_whole_lines_and_keeps_the_selection_on_its_text() {
        let mut text = String::from("光a\nb\n\nc\nd");
        assert_eq!(shift_lines(&mut text, 1..8, false), 3..14);
        assert_eq!(text, "  光a\n  b\n\n  c\nd");
        assert_eq!(shift_lines(&mut text, 3..14, true), 1..8);
        assert_eq!(text, "光a\nb\n\nc\nd");

        let mut text = String::from("x\n\ty");
        assert_eq!((shift_lines(&mut text, 2..2, true), text.as_str()), (2..2, "x\ny"));
    }
}
