//! Single pixels: their numbers printed in them, and the loupe.

use glam::Vec3;

use super::context::ViewContext;
use crate::app::prelude::*;
use crate::app::ui::marks::{HALO, outline};
use crate::app::ui::placement::{Placement, to_egui};
use crate::app::ui::theme::DARK;
use crate::render::{Channels, Source};
use crate::trace::{Crop, digits};

/// In points: the smallest pixels that get lines between them, and numbers in them.
const RULED: f32 = 14.0;
const NUMBERED: f32 = 46.0;
const TINTS: [Color32; 3] =
    [Color32::from_rgb(255, 176, 170), Color32::from_rgb(170, 240, 180), Color32::from_rgb(180, 205, 255)];

/// Each part that is on show, with its colour.
fn lines(cx: &ViewContext, source: &Source, value: Vec3, count: usize) -> Vec<(String, Color32)> {
    let line = |part: usize| (digits(value[part], count), TINTS[part]);
    match (source.shown_as().parts, cx.inspection.tone(source).channel) {
        _ if source.first().parts == Channels::Scalar && value.x == value.y => vec![(line(0).0, Color32::WHITE)],
        (Channels::Scalar, _) => vec![(line(0).0, Color32::WHITE)],
        (_, Some(channel)) => vec![line(channel.into())],
        _ => (0..3).map(line).collect(),
    }
}

pub fn numbers(painter: &Painter, cx: &ViewContext, placement: Placement, source: &Source, name: &'static str) {
    let (side, crop) = (placement.scale().x, placement.seen_pixels());
    if side < RULED || crop.size.area() > 1 << 16 {
        return;
    }
    let (area, rule) = (placement.area(crop), Stroke::new(1.0, Color32::from_black_alpha(50)));
    (0..crop.size.width).for_each(|column| _ = painter.vline(area.left() + column as f32 * side, area.y_range(), rule));
    (0..crop.size.height).for_each(|row| _ = painter.hline(area.x_range(), area.top() + row as f32 * side, rule));
    let Some(values) = (side >= NUMBERED).then(|| cx.queries.values(name, cx.engine, source, crop)).flatten() else {
        return;
    };

    let font = FontId::proportional((side / 5.5).clamp(9.5, 15.0).round());
    let count = ((side / (0.62 * font.size)) as usize).saturating_sub(4).clamp(3, 8);
    for (pixel, value) in crop.pixels().filter_map(|pixel| Some((pixel, values.at(pixel)?))) {
        let (centre, lines) = (placement.point(pixel.centre()), lines(cx, source, value, count));
        let block =
            vec2((side - 5.0).min(0.64 * font.size * (count + 4) as f32), 1.2 * font.size * lines.len() as f32 + 3.0);
        painter.rect_filled(Rect::from_center_size(centre, block), 3.0, Color32::from_black_alpha(140));
        for (row, (text, colour)) in lines.iter().enumerate() {
            let down = 1.2 * font.size * (row as f32 - (lines.len() - 1) as f32 / 2.0);
            painter.text(centre + vec2(0.0, down), Align2::CENTER_CENTER, text, font.clone(), *colour);
        }
    }
}

/// Beside the pointer, or without one, beside the chosen pixel.
pub fn loupe(ui: &Ui, cx: &ViewContext, placement: Placement, sides: &[(Source, Rect)], pointer: Option<Pos2>) {
    const SIDE: f32 = 143.0;
    const PIXELS: f32 = 11.0;
    let chosen = cx.chosen_in(cx.session.view);
    let Some(pixel) = pointer.and_then(|pointer| placement.pixel_at(pointer)).or(chosen) else { return };
    let spot = placement.point(pixel.centre());
    let (source, _) = sides.iter().rfind(|(_, side)| side.left() <= spot.x).unwrap_or(&sides[0]);

    let size = vec2(SIDE, SIDE + 62.0);
    let aside =
        |axis: usize| if spot[axis] + size[axis] + 24.0 < placement.room.max[axis] { 20.0 } else { -20.0 - size[axis] };
    let corner = (spot + vec2(aside(0), aside(1))).min(placement.room.max - size).max(placement.room.min);
    let (card, glass) = (Rect::from_min_size(corner, size), Rect::from_min_size(corner, Vec2::splat(SIDE)));
    let painter = ui.painter_at(placement.room);
    painter.rect(card, 3.0, DARK.well, Stroke::new(3.0, HALO), StrokeKind::Outside);

    let scale = SIDE / PIXELS;
    let whole = Rect::from_min_size(
        glass.center() - to_egui(pixel.centre()) * scale,
        to_egui(placement.size.as_vec2()) * scale,
    );
    let magnified = Placement { rect: whole, room: glass, size: placement.size };
    cx.paint(ui, magnified, ui.scope_id().with("loupe"), source.clone(), glass.intersect(placement.room));
    outline(&painter, magnified.area(Crop::of(pixel)));
    painter.rect_stroke(card, 3.0, Stroke::new(1.0, DARK.muted), StrokeKind::Outside);

    let font = FontId::proportional(12.0);
    painter.text(glass.left_bottom() + vec2(6.0, 5.0), Align2::LEFT_TOP, pixel, font.clone(), DARK.muted);
    let value =
        cx.queries.values("loupe", cx.engine, source, magnified.seen_pixels()).and_then(|values| values.at(pixel));
    for (row, (text, colour)) in value.into_iter().flat_map(|value| lines(cx, source, value, 4)).enumerate() {
        painter.text(
            glass.right_bottom() + vec2(-6.0, 5.0 + 18.0 * row as f32),
            Align2::RIGHT_TOP,
            text,
            font.clone(),
            colour,
        );
    }
}
