//! Markers, lines and labels that stay legible over any picture.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::theme::{DARK, Glyph};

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

/// A line that shows against any picture.
pub fn paint_line(painter: &Painter, ends: [Pos2; 2], width: f32, colour: Color32) {
    if let Some(ends) = clipped(ends, painter.clip_rect().expand(8.0)) {
        painter.line_segment(ends, Stroke::new(width + 1.6, HALO.gamma_multiply(0.55)));
        painter.line_segment(ends, Stroke::new(width, colour));
    }
}

pub fn paint_dashes(painter: &Painter, ends: [Pos2; 2], colour: Color32, dash: f32) {
    if let Some(ends) = clipped(ends, painter.clip_rect()) {
        painter.line_segment(ends, Stroke::new(2.6, HALO.gamma_multiply(0.45)));
        painter.extend(Shape::dashed_line(&ends, Stroke::new(1.4, colour), dash, 4.0));
    }
}

/// Clips a line, which under a strong zoom would be millions of dashes.
pub fn clipped([from, to]: [Pos2; 2], rect: Rect) -> Option<[Pos2; 2]> {
    let (way, mut within) = (to - from, [0.0_f32, 1.0]);
    for axis in 0..2 {
        let [a, b] = [rect.min, rect.max].map(|edge| (edge[axis] - from[axis]) / way[axis]);
        within = [within[0].max(a.min(b)), within[1].min(a.max(b))];
    }
    let ends = within.map(|share| rect.clamp(from + way * share));
    (within[0] < within[1] && way.is_finite() && rect.is_positive()).then_some(ends)
}

/// Words on a dark ground, to lie over a picture.
pub fn paint_tag(painter: &Painter, place: Pos2, anchor: egui::Align2, text: String) -> Rect {
    let galley = painter.layout_no_wrap(text, egui::FontId::proportional(12.0), DARK.text);
    let rect = anchor.anchor_size(place, galley.size() + vec2(16.0, 8.0));
    painter.rect_filled(rect, 6.0, DARK.well.gamma_multiply(0.88));
    painter.galley(rect.min + vec2(8.0, 4.0), galley, DARK.text);
    rect
}

pub fn outline(painter: &Painter, rect: Rect) {
    for stroke in [Stroke::new(3.5, HALO), Stroke::new(1.5, Color32::WHITE)] {
        painter.rect_stroke(rect, 0.0, stroke, StrokeKind::Middle);
    }
}
