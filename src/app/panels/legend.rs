//! The strip at the foot of the picture: what its colours mean, or else how to use it.

use egui::{Align2, Color32, FontId, Mesh, Painter, Rect, pos2, vec2};

use crate::app::{Desk, theme};
use crate::render::{Extent, Legend};
use crate::scene::Camera;
use crate::trace::palette::Rgb;
use crate::trace::{figure, percent};

const HINT: &str = "Click a pixel to follow its rays  ·  drag to orbit  ·  Shift-drag to pan  ·  scroll to zoom";
const RAMP_WIDTH: f32 = 160.0;

enum Piece {
    Text(String),
    Swatch(Rgb),
    Ramp([Rgb; 5]),
    Gap,
}

pub fn paint(painter: &Painter, room: Rect, desk: &Desk) {
    let view = desk.state.view;
    let mut pieces = match view.legend(desk.engine.shot()) {
        Some(Legend::Swatches(entries)) => entries
            .into_iter()
            .flat_map(|(name, colour)| [Piece::Gap, Piece::Swatch(colour), Piece::Text(name.into())])
            .skip(1)
            .collect(),
        Some(Legend::Ramp { stops, low, high }) => {
            vec![Piece::Text(figure(low)), Piece::Ramp(stops), Piece::Text(figure(high))]
        }
        // The hint stays until the camera has been moved, by when it has done its job.
        None if view.extent == Extent::Picture && Camera::of(&desk.state.settings) == desk.scene().opening.camera => {
            vec![Piece::Text(HINT.into())]
        }
        None => return,
    };
    let error = desk.probe.explanation.as_ref().and_then(|explanation| explanation.of_truth(explanation.error));
    if let Some(error) = error.filter(|_| view.name == "error") {
        pieces
            .extend([Piece::Gap, Piece::Text(format!("whole picture: off by {} of the true bounce", percent(error)))]);
    }
    lay_out(painter, room, &pieces);
}

/// In one line, made smaller where the picture is narrow.
fn lay_out(painter: &Painter, room: Rect, pieces: &[Piece]) {
    let width_of = |piece: &Piece, scale: f32| match piece {
        Piece::Text(text) => {
            painter.layout_no_wrap(text.clone(), FontId::proportional(12.0 * scale), theme::TEXT).size().x
        }
        Piece::Swatch(_) => 15.0 * scale,
        Piece::Ramp(_) => (RAMP_WIDTH + 12.0) * scale,
        Piece::Gap => 11.0 * scale,
    };
    let total = |scale| pieces.iter().map(|piece| width_of(piece, scale)).sum::<f32>();
    let scale = (((room.width() - 30.0) / total(1.0)).clamp(0.5, 1.0) * 20.0).floor() / 20.0;
    let strip = Rect::from_center_size(room.center_bottom() - vec2(0.0, 26.0), vec2(total(scale), 14.0));
    painter.rect_filled(strip.expand2(vec2(10.0, 5.0)), 8.0, theme::WELL.gamma_multiply(0.88));

    let mut left = strip.left();
    for piece in pieces {
        let rect = Rect::from_min_max(pos2(left, strip.top()), pos2(left + width_of(piece, scale), strip.bottom()));
        match piece {
            Piece::Text(text) => {
                _ = painter.text(
                    rect.left_center(),
                    Align2::LEFT_CENTER,
                    text,
                    FontId::proportional(12.0 * scale),
                    theme::TEXT,
                )
            }
            Piece::Swatch(colour) => {
                _ = painter.rect_filled(
                    rect.with_max_x(rect.right() - 4.0).shrink2(vec2(0.0, 1.5)),
                    2.0,
                    theme::rgb(*colour),
                )
            }
            Piece::Ramp(stops) => _ = painter.add(ramp(rect.shrink2(vec2(6.0, 1.5)), stops.map(theme::rgb))),
            Piece::Gap => {}
        }
        left = rect.right();
    }
}

fn ramp(rect: Rect, stops: [Color32; 5]) -> Mesh {
    let mut mesh = Mesh::default();
    for (index, colour) in (0_u32..).zip(stops) {
        let x = egui::lerp(rect.x_range(), index as f32 / 4.0);
        mesh.colored_vertex(pos2(x, rect.top()), colour);
        mesh.colored_vertex(pos2(x, rect.bottom()), colour);
        if let Some(before) = (2 * index).checked_sub(2) {
            mesh.add_triangle(before, before + 1, before + 2);
            mesh.add_triangle(before + 1, before + 2, before + 3);
        }
    }
    mesh
}
