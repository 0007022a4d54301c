//! The Editor panel: an editor for the student's shader, with the chosen pixel's values at the ends of its lines.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CCursor, LayoutJob, TextFormat};
use egui::text_edit::TextEditOutput;
use egui::{Frame, Key, Margin, Modifiers, TextEdit};

use super::annotations::{Chips, lines_never_run};
use super::find::Find;
use super::{DebugAction, Debugger, Position, editing, toolbar};
use crate::app::features::student::editor::EditorAction;
use crate::app::features::student::{ShaderAction, Student};
use crate::app::prelude::*;
use crate::app::ui::theme::Palette;
use crate::app::ui::widgets::unmarked;
use crate::glsl::{Syntax, highlight};

const GUTTER: i8 = 38;
/// A longer line wraps, so that its values stay in sight.
const VALUES_WIDTH: f32 = 190.0;
const STATUS_HEIGHT: f32 = 20.0;

/// What the panel remembers from frame to frame.
#[derive(Clone, Default)]
struct Memory {
    find: Find,
    /// The line that it last scrolled to, and the debugger's count of moves then.
    followed: Option<(usize, u64)>,
    /// The finding's line that it last scrolled to.
    shown_line: Option<(usize, u64)>,
}

/// The recording, if it is of the very text that is on show.
pub fn position<'a>(cx: &PanelContext<'a>, student: &Student, debugger: &'a Debugger) -> Option<Position<'a>> {
    let shader = student.shader.current.as_ref().filter(|it| Some(&*it.submission.text) == student.editor.text())?;
    debugger.position(cx.session, cx.probe).filter(|at| Arc::ptr_eq(&at.recording.sites, &shader.compiled.sites))
}

pub fn show<A>(ui: &mut Ui, cx: &PanelContext, student: &Student, debugger: &Debugger, actions: &mut A)
where
    A: Emit<DebugAction> + Emit<EditorAction> + Emit<ShaderAction>,
{
    let Some(text) = student.editor.text() else {
        if cx.session.settings.has_shader() {
            return hint(ui, &student.failure().cloned().unwrap_or_else(|| tr!("Compiling…")));
        }
        hint(
            ui,
            &tr!("Open your shader, or start a new one. You can then edit it here, and see what each line works out."),
        );
        return button(
            ui,
            Button::new(tr!("New shader")),
            &tr!("A file with the homework's three tasks left to do"),
            ShaderAction::New,
            actions,
        );
    };
    let (id, at) = (student.editor.id(), position(cx, student, debugger));
    let mut memory: Memory = ui.data(|data| data.get_temp(id.with("memory"))).unwrap_or_default();
    let was_finding = memory.find.is_open;
    toolbar::show(ui, student, debugger, at, &mut memory.find.is_open, actions);
    let is_asked_for = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F));
    memory.find.wants_focus |= is_asked_for || (memory.find.is_open && !was_finding);
    memory.find.is_open |= is_asked_for;
    let has_found = memory.find.is_open && memory.find.show(ui, text);
    let matches = memory.find.matches(text);
    let found = memory.find.current(&matches);

    let room = ui.available_rect_before_wrap();
    let (well, strip) = room.split_top_bottom_at_y((room.bottom() - STATUS_HEIGHT).max(room.top()));
    let is_background = cx.trace().is_some_and(|trace| trace.surface.is_none());
    let wants_error =
        toolbar::status(&mut ui.new_child(egui::UiBuilder::new().max_rect(strip)), student, at, is_background);

    let current = at.filter(|at| at.is_chosen).map(|at| at.recording.site(at.cursor).line);
    let failure = student.shader.failing_line.as_ref().filter(|_| !student.is_compiling());
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    // It starts on the tasks, and not on the helpers above them.
    let first = || text.lines().position(|line| line.starts_with("void main")).map_or(1, |index| index + 1);
    let wanted =
        current.or(failure.map(|error| error.line)).or(memory.followed.map(|(line, _)| line)).unwrap_or_else(first);
    let is_new = memory.followed.replace((wanted, debugger.moves));
    let is_asked_for = std::mem::replace(&mut memory.shown_line, student.shown_line) != student.shown_line;
    let shown_line = student.shown_line.map(|(line, _)| line);
    let scroll = match &found {
        _ if let Some(line) = shown_line.filter(|_| is_asked_for) => Some((line, Align::Center)),
        Some(found) if has_found => Some((text[..found.start].matches('\n').count() + 1, Align::Center)),
        _ if is_new.is_none() && current.is_none() && failure.is_none() => Some((wanted, Align::Min)),
        _ if wants_error
            || is_new.is_none_or(|(line, moves)| moves != debugger.moves || (line != wanted && !has_focus)) =>
        {
            Some((wanted, Align::Center))
        }
        _ => None,
    };

    ui.painter().rect_filled(well, 4.0, ui.palette().well);
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(well));
    egui::ScrollArea::both().id_salt(id).auto_shrink(false).animated(false).show(&mut ui, |ui| {
        let backdrop = ui.painter().add(Shape::Noop);
        let dimmed = at.map(|at| lines_never_run(at.recording, text)).unwrap_or_default();
        let output = edit(ui, id, text, &dimmed, well.size(), actions);
        let lines = line_rects(&output);
        let row_of =
            |line: usize| lines.get(line.wrapping_sub(1)).or(lines.last()).map(|[first, last]| first.union(*last));
        let across = |line| row_of(line).map(|row| Rect::from_x_y_ranges(ui.clip_rect().x_range(), row.y_range()));
        let tints = [(current, ui.palette().ray), (failure.map(|error| error.line).or(shown_line), theme::VERMILION)];
        let bands = tints.into_iter().filter_map(|(line, colour)| Some((across(line?)?, colour.gamma_multiply(0.16))));
        let marks = match_rects(&output, &lines, text, &matches, ui.clip_rect()).map(|(range, rect)| {
            (rect, theme::ORANGE.gamma_multiply(if Some(range) == found.as_ref() { 0.7 } else { 0.25 }))
        });
        ui.painter().set(
            backdrop,
            Shape::Vec(bands.chain(marks).map(|(rect, fill)| Shape::rect_filled(rect, 0.0, fill)).collect()),
        );
        if let Some((row, align)) = scroll.and_then(|(line, align)| Some((across(line)?, align)))
            && (align == Align::Min
                || !ui
                    .clip_rect()
                    .shrink2(vec2(0.0, (0.2 * well.height()).min(48.0)))
                    .y_range()
                    .contains(row.center().y))
        {
            let target =
                if align == Align::Min { ui.clip_rect().top() + row.height() } else { ui.clip_rect().center().y };
            ui.scroll_with_delta_animation(vec2(0.0, target - row.center().y), egui::style::ScrollAnimation::none());
        }
        let mut right = 0.0_f32;
        for (line, &[first, row]) in (1..).zip(&lines) {
            if ui.clip_rect().y_range().intersects(first.union(row).y_range()) {
                number(ui, first, line, current == Some(line), actions);
                let mut chips = Chips { ui, next: row.right_center() + vec2(12.0, 0.0) };
                at.inspect(|&at| chips.of_line(at, line, actions));
                if let Some(error) = failure.filter(|error| error.line == line) {
                    chips.add(
                        format!("⚠ {}", unmarked(&error.message)),
                        None,
                        chips.ui.palette().legible(theme::VERMILION),
                    );
                }
                right = right.max(chips.next.x);
            }
        }
        ui.expand_to_include_x(right);
    });
    ui.data_mut(|data| data.insert_temp(id.with("memory"), memory));
}

fn edit(
    ui: &mut Ui,
    id: egui::Id,
    text: &str,
    dimmed: &[bool],
    size: egui::Vec2,
    actions: &mut impl Emit<EditorAction>,
) -> TextEditOutput {
    let mut edited = text.to_owned();
    if ui.memory(|memory| memory.has_focus(id)) {
        editing::handle_keys(ui, id, &mut edited);
    }
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
        let mut job = coloured(text.as_str(), dimmed, ui.palette());
        job.wrap.max_width = (size.x - f32::from(GUTTER) - VALUES_WIDTH).max(320.0);
        ui.painter().layout_job(job)
    };
    let margin = Margin { left: GUTTER, right: 4, top: 4, bottom: 4 };
    let field = TextEdit::multiline(&mut edited).id(id).code_editor().frame(Frame::new().inner_margin(margin));
    let output = field.desired_width(f32::INFINITY).min_size(size).layouter(&mut layouter).show(ui);
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(tr!("The shader's text")));
    actions.emit_some((edited != text).then_some(EditorAction::Edit(edited)));
    output
}

fn coloured(text: &str, dimmed: &[bool], palette: &Palette) -> LayoutJob {
    let (mut job, mut line) = (LayoutJob::default(), 0);
    for (piece, syntax) in highlight(text) {
        let colour: Color32 = match syntax {
            Syntax::Plain => palette.text,
            Syntax::Comment => palette.muted,
            Syntax::Keyword => palette.legible(theme::rgb(crate::trace::palette::PURPLE)),
            Syntax::Type => palette.surface,
            Syntax::Number => palette.legible(theme::GREEN),
            Syntax::Function => palette.strong,
        };
        let colour = if dimmed.get(line) == Some(&true) { colour.gamma_multiply(0.4) } else { colour };
        let format = TextFormat {
            line_height: Some(16.0),
            valign: Align::Center,
            ..TextFormat::simple(FontId::monospace(12.0), colour)
        };
        job.append(piece, 0.0, format);
        line += piece.matches('\n').count();
    }
    job
}

/// Each line's first row and its last.
fn line_rects(output: &TextEditOutput) -> Vec<[Rect; 2]> {
    let lines = output.galley.rows.chunk_by(|row, _| !row.ends_with_newline);
    lines.map(|rows| [0, rows.len() - 1].map(|row| rows[row].rect().translate(output.galley_pos.to_vec2()))).collect()
}

/// The rectangles of the matches that are in sight.
fn match_rects<'a>(
    output: &TextEditOutput,
    lines: &[[Rect; 2]],
    text: &str,
    matches: &'a [Range<usize>],
    sight: Rect,
) -> impl Iterator<Item = (&'a Range<usize>, Rect)> {
    let rows = lines.iter().map(|[first, last]| first.union(*last));
    let lines = text.split_inclusive('\n').zip(rows).scan(0, |end, (line, row)| {
        *end += line.len();
        Some((*end - line.len()..*end, row))
    });
    let shown: Vec<_> =
        lines.filter(|(_, row)| sight.y_range().intersects(row.y_range())).map(|(bytes, _)| bytes).collect();
    let place = |byte| output.galley.pos_from_cursor(CCursor::new(text[..byte].chars().count()));
    let matches = matches.iter().filter(move |found| shown.iter().any(|line| line.contains(&found.start)));
    matches
        .take(500)
        .map(move |found| (found, place(found.start).union(place(found.end)).translate(output.galley_pos.to_vec2())))
}

fn number(ui: &mut Ui, row: Rect, line: usize, is_current: bool, actions: &mut impl Emit<DebugAction>) {
    let rect =
        Rect::from_min_max(pos2(row.left() - f32::from(GUTTER), row.top()), pos2(row.left() - 6.0, row.bottom()));
    let response =
        ui.interact(rect, ui.scope_id().with(line), Sense::CLICK).on_hover_cursor(egui::CursorIcon::PointingHand);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, tr!("Line %{line}", line)));
    let ink = match () {
        () if is_current => ui.palette().ray,
        () if response.hovered() => ui.palette().strong,
        () => ui.palette().muted.gamma_multiply(0.75),
    };
    let words = if is_current { format!("▶{line}") } else { line.to_string() };
    ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, words, FontId::monospace(11.0), ink);
    actions.emit_some(response.clicked().then_some(DebugAction::GoToLine(line)));
}
