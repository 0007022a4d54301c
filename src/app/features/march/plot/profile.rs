//! The depth buffer under the ray: every pixel's front, and the thickness that the march gives it.

use egui::Mesh;

use super::transform::Transform;
use crate::app::prelude::*;
use crate::trace::Section;

pub const THICKNESS_OPACITY: f32 = 0.42;
const BEHIND_OPACITY: f32 = 0.09;
/// Pixels narrower than this many points are joined up, since their stairs would only blur the line.
const MIN_STAIR_WIDTH: f64 = 3.0;

pub fn paint(painter: &Painter, transform: &Transform, section: &Section) {
    let (colour, frame) = (painter.palette().surface, transform.frame());
    let has_stairs = transform.0.dpos_dvalue_x() > MIN_STAIR_WIDTH;
    let (mut shading, mut lines) = (Mesh::default(), Vec::new());
    let mut before: Option<(f32, egui::Pos2)> = None;
    for point in &section.points {
        let [left, right] = section.extent_of(point).map(|edge| transform.x(edge));
        let Some(depth) = point.scene_depth.filter(|_| right > frame.left() - 8.0 && left < frame.right() + 8.0) else {
            before = None;
            continue;
        };
        let (front, back) = (transform.y(Some(depth)), transform.y(point.back_depth));
        for ([top, bottom], opacity) in
            [([back, back.max(frame.bottom())], BEHIND_OPACITY), ([front, back], THICKNESS_OPACITY)]
        {
            shading.add_colored_rect(
                Rect::from_min_max(pos2(left, top), pos2(right, bottom)),
                colour.gamma_multiply(opacity),
            );
        }
        let ends = if has_stairs { [left, right] } else { [0.5 * (left + right); 2] }.map(|x| pos2(x, front));
        let is_joined = before.is_some_and(|(other, _)| section.is_continuous([other, depth]));
        lines.extend(before.map(|(_, end)| ([end, ends[0]], is_joined && !has_stairs)));
        // A bar that is one pixel wide must still show.
        let half_width = if has_stairs || is_joined { 0.0 } else { 1.0 };
        lines.push(([ends[0] - egui::vec2(half_width, 0.0), ends[1] + egui::vec2(half_width, 0.0)], true));
        before = Some((depth, ends[1]));
    }
    painter.add(shading);
    for (ends, is_surface) in lines.into_iter().filter(|([from, to], _)| from != to) {
        painter.line_segment(
            ends,
            if is_surface { Stroke::new(2.0, colour) } else { Stroke::new(1.0, colour.gamma_multiply(0.3)) },
        );
    }
    paint_beyond_the_border(painter, transform, section);
}

fn paint_beyond_the_border(painter: &Painter, transform: &Transform, section: &Section) {
    let outside = transform.frame().with_min_x(transform.x(section.border()).max(transform.frame().left()));
    if outside.is_positive() {
        let palette = painter.palette();
        painter.rect_filled(outside, 0.0, Color32::from_gray(128).gamma_multiply(0.14));
        painter.vline(outside.left(), outside.y_range(), Stroke::new(1.0, palette.muted));
    }
}
