//! Small pieces that several panels draw.

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, Painter, Pos2, Rect, Response, RichText, Sense, Shape, Stroke, Ui, Vec2, vec2};
use glam::Vec3;

use super::theme::{self, Glyph};

/// Keeps a mark legible over any picture.
pub const HALO: Color32 = Color32::from_black_alpha(190);

pub fn paint_mark(painter: &Painter, centre: Pos2, radius: f32, (glyph, colour): (Glyph, Color32)) {
    let outline = Stroke::new(1.0, HALO);
    let polygon = |corners: &[[f32; 2]]| {
        let points = corners.iter().map(|&corner| centre + Vec2::from(corner) * radius).collect();
        painter.add(Shape::convex_polygon(points, colour, outline));
    };
    match glyph {
        Glyph::Disc => drop(painter.circle(centre, radius, colour, outline)),
        Glyph::Ring => {
            for stroke in [Stroke::new(3.8, HALO), Stroke::new(2.0, colour)] {
                painter.circle_stroke(centre, radius - 0.8, stroke);
            }
        }
        Glyph::Wedge => polygon(&[[-1.25, -1.0], [1.25, -1.0], [0.0, 1.25]]),
        Glyph::Star => {
            for (colour, size) in [(HALO, 3.4), (colour, 2.7)] {
                painter.text(
                    centre,
                    egui::Align2::CENTER_CENTER,
                    "★",
                    egui::FontId::proportional(size * radius),
                    colour,
                );
            }
        }
        Glyph::Diamond => polygon(&[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]]),
        Glyph::Triangle => polygon(&[[0.0, -1.25], [1.25, 1.0], [-1.25, 1.0]]),
        Glyph::Square => polygon(&[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]),
        Glyph::Cross => {
            for stroke in [Stroke::new(4.4, HALO), Stroke::new(2.6, colour)] {
                for arm in [vec2(0.85, 0.85) * radius, vec2(0.85, -0.85) * radius] {
                    painter.line_segment([centre - arm, centre + arm], stroke);
                }
            }
        }
    }
}

/// A square of a linear colour, encoded as the picture is.
pub fn paint_swatch(painter: &Painter, centre: Pos2, linear: Vec3) {
    let [r, g, b] =
        (linear.clamp(Vec3::ZERO, Vec3::ONE).powf(1.0 / 2.2) * 255.0).round().to_array().map(|part| part as u8);
    let rect = Rect::from_center_size(centre, Vec2::splat(12.0));
    painter.rect(rect, 2.0, Color32::from_rgb(r, g, b), Stroke::new(1.0, theme::LINE), egui::StrokeKind::Outside);
}

pub fn swatch(ui: &mut Ui, linear: Vec3) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(13.0), Sense::hover());
    paint_swatch(ui.painter(), rect.center(), linear);
}

/// A small button whose face is a symbol. `name` is its tooltip and its name for screen readers.
pub fn symbol_button(ui: &mut Ui, symbol: &str, name: &str, enabled: bool) -> Response {
    let response = ui.add_enabled(enabled, egui::Button::new(symbol).min_size(vec2(22.0, 20.0)));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, enabled, name));
    response.on_hover_text(name)
}

/// What a panel says when it has nothing to show.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).weak());
}

/// The largest rectangle of that shape in the middle of `room`.
pub fn fit(shape: Vec2, room: Rect) -> Rect {
    Rect::from_center_size(room.center(), shape * (room.size() / shape).min_elem())
}

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

/// 1234567 as "1,234,567".
pub fn grouped(count: usize) -> String {
    indicatif::HumanCount(count as u64).to_string()
}

/// Sets Greek letters and capitals as mathematical symbols, and the rest as ordinary text.
pub fn formula(text: &str, size: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for letter in text.chars() {
        let is_symbol = letter.is_ascii_uppercase() || ('α'..='ω').contains(&letter);
        let font_id = if is_symbol { theme::maths(1.15 * size) } else { egui::FontId::proportional(size) };
        let format = TextFormat { font_id, color: theme::TEXT, valign: egui::Align::Center, ..Default::default() };
        job.append(letter.encode_utf8(&mut [0; 4]), 0.0, format);
    }
    job
}

/// An error's clause as a sentence.
pub fn sentence_case(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
