//! The chosen pixel's paths in the outside view, one at a time and vertex by vertex.

use super::painter::ScenePainter;
use super::{OutsideAction, OutsideView};
use crate::app::prelude::*;
use crate::app::ui::marks::paint_tag;
use crate::app::ui::widgets::symbol_button;
use crate::trace::{Path, PathEvent};

/// The strip under the picture has a row of buttons, and two of words.
pub const STRIP_HEIGHT: f32 = 62.0;

/// Until the user chooses, they are on show with the path tracer's own view.
pub fn are_shown(cx: &PanelContext, outside: &OutsideView) -> bool {
    outside.show_paths.unwrap_or(cx.session.view.name == "path-traced")
}

/// The current path's index, and that of its current vertex.
fn current(outside: &OutsideView, paths: &[Path]) -> Option<(usize, usize)> {
    let path = outside.path.min(paths.len().checked_sub(1)?);
    Some((path, outside.vertex.min(paths[path].vertices.len() - 1)))
}

/// A segment is as thick as its throughput is high, and dashed beyond the current vertex.
pub fn paint(painter: &ScenePainter, outside: &OutsideView, paths: &[Path]) {
    let Some((path, current)) = current(outside, paths) else { return };
    let (colour, mut from) = (theme::DARK.ray, paths[path].camera);
    for (index, vertex) in paths[path].vertices.iter().enumerate() {
        match index <= current {
            true => painter.line(from, vertex.position, 1.0 + 2.0 * vertex.throughput.max_element().min(1.0), colour),
            false => painter.dashes(from, vertex.position, colour, 4.0),
        }
        from = vertex.position;
    }
    for (index, vertex) in paths[path].vertices.iter().enumerate() {
        if vertex.event != PathEvent::Escaped {
            painter.mark(vertex.position, 3.5, (theme::Glyph::Square, theme::DARK.surface));
        }
        if let Some(place) = painter.place(vertex.position).filter(|_| index <= current) {
            paint_tag(&painter.painter, place + vec2(10.0, -6.0), Align2::LEFT_BOTTOM, (index + 1).to_string());
        }
    }
    painter.mark(paths[path].vertices[current].position, 9.8, (theme::Glyph::Ring, colour));
}

pub fn strip(ui: &mut Ui, room: Rect, outside: &OutsideView, paths: &[Path], actions: &mut impl Emit<OutsideAction>) {
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(room.shrink2(vec2(10.0, 3.0))));
    ui.style_mut().override_font_id = Some(FontId::proportional(12.0));
    ui.spacing_mut().item_spacing.y = 2.0;
    let Some((path, vertex)) = current(outside, paths) else {
        ui.weak(tr!("Click a surface in the picture, to follow the paths that start there."));
        return;
    };
    let count = paths[path].vertices.len();
    ui.horizontal(|ui| {
        let words = tr!("Path %{number} of %{count}", number = path + 1, count = paths.len());
        let chosen = stepper(ui, (path, paths.len()), words, [tr!("Previous path"), tr!("Next path")]);
        actions.emit_some(chosen.map(|path| OutsideAction::ChooseVertex(path, usize::MAX)));
        ui.add_space(8.0);
        let words = tr!("Vertex %{number} of %{count}", number = vertex + 1, count);
        let chosen = stepper(ui, (vertex, count), words, [tr!("Previous vertex"), tr!("Next vertex")]);
        actions.emit_some(chosen.map(|vertex| OutsideAction::ChooseVertex(path, vertex)));
    });
    let total = tr!("The whole path brings (%{light}).", light = format_vector(paths[path].light()));
    ui.label(format!("{} {total}", paths[path].describe(vertex)));
}

fn stepper(ui: &mut Ui, (index, count): (usize, usize), words: String, names: [String; 2]) -> Option<usize> {
    let back = symbol_button(ui, "‹", &names[0], index > 0).clicked().then(|| index - 1);
    ui.label(words);
    symbol_button(ui, "›", &names[1], index + 1 < count).clicked().then_some(index + 1).or(back)
}
