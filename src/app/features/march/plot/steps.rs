//! The ray, a dot where each step looked, and the pyramid's cells that those steps read.

use super::MarchPlot;
use super::transform::Transform;
use crate::app::prelude::*;
use crate::app::ui::marks::{clipped, paint_mark};

/// Dots closer than this many points would merge into a thicker line.
const MIN_DOT_PITCH: f32 = 2.5;

pub fn paint(painter: &Painter, transform: &Transform, plot: &MarchPlot) {
    let ray = plot.ray;
    let palette = painter.palette();
    let current = plot.current();
    let at = |distance| transform.along(&ray.section.line, distance);
    let opacity = |index: usize| (plot.reached + 1.0 - index as f32).clamp(0.0, 1.0);
    let taken = || ray.steps.iter().enumerate().take(current + 1);
    // Cells overlap, so the more there are, the fainter each must be.
    let faintness = (6.0 / (current + 1) as f32).clamp(0.08, 0.4);
    for (index, step) in taken().filter(|(_, step)| step.level > 0) {
        let (fill, edge) = if index == current { (0.22, 1.0) } else { (0.12 * faintness, faintness) };
        let [fill, edge] = [fill, edge].map(|strength| palette.text.gamma_multiply(strength * opacity(index)));
        painter.rect(transform.cell(ray, step), 0.0, fill, Stroke::new(1.0, edge), StrokeKind::Middle);
    }

    // A cone's step is a disc that grows with its level, and fills as the cone grows opaque.
    let voxels = || taken().filter_map(|(index, step)| Some((index, step, step.voxel_level?, step.opacity?)));
    for (index, step, level, gathered) in voxels() {
        let (radius, fill) =
            (4.0 * 1.5_f32.powi(level as i32), palette.ray.gamma_multiply(0.55 * gathered * opacity(index)));
        painter.circle(
            at(step.distance),
            radius,
            fill,
            Stroke::new(1.0, palette.ray.gamma_multiply(0.6 * opacity(index))),
        );
    }
    if let Some((index, step, _, gathered)) = voxels().next_back().filter(|_| !plot.has_ended()) {
        let place = at(step.distance) + vec2(0.0, 14.0);
        painter.text(
            place,
            Align2::CENTER_TOP,
            percent(gathered.into()),
            FontId::proportional(12.0),
            palette.text.gamma_multiply(opacity(index)),
        );
    }

    let (start, end) = (at(0.0), at(plot.stop()));
    let here = ray.steps.get(current).map_or(end, |step| at(step.distance));
    let truly_ends = ray.true_hit().map(|hit| hit.distance).or(ray.truth.as_ref().map(|_| f32::MAX));
    if let Some(further) = truly_ends.filter(|&distance| distance > ray.distance) {
        // A ray that meets nothing goes on for ever.
        let further = if ray.true_hit().is_some() { at(further) } else { end + (end - start).normalized() * 1e4 };
        dashes(painter, [end, further], Stroke::new(1.2, palette.text), 2.0);
    }
    dashes(painter, [here, end], Stroke::new(1.5, palette.ray.gamma_multiply(0.7)), 5.0);
    if let Some(ends) = clipped([start, here], painter.clip_rect()) {
        painter.line_segment(ends, Stroke::new(1.8, palette.ray));
    }
    let mut last_dot = Pos2::new(f32::MAX, 0.0);
    for (index, dot) in taken().map(|(index, step)| (index, at(step.distance))) {
        if dot.distance(last_dot) >= MIN_DOT_PITCH {
            let radius = (0.4 * dot.distance(last_dot)).clamp(1.6, 3.2);
            painter.circle_filled(dot, radius, palette.ray.gamma_multiply(opacity(index)));
            last_dot = dot;
        }
    }
    painter.circle(start, 5.0, palette.well, Stroke::new(2.0, palette.strong));

    if !plot.has_ended() {
        // The camera's line of sight, along which the step compares two depths.
        let compared = ray.steps[current].slab.map_or(here.y, |slab| transform.y(Some(slab.front)));
        let sight = [pos2(here.x, transform.frame().top()), pos2(here.x, here.y.max(compared))];
        dashes(painter, sight, Stroke::new(1.0, palette.muted), 2.0);
        painter.circle_stroke(here, 8.0, Stroke::new(1.5, palette.ray));
    }
    if let Some(hit) = ray.true_hit() {
        paint_mark(painter, at(hit.distance), 8.0, theme::TRUE_HIT);
    }
    if plot.has_ended() {
        paint_mark(painter, end, 5.0, theme::mark_of_ray(ray));
    }
}

fn dashes(painter: &Painter, ends: [Pos2; 2], stroke: Stroke, dash: f32) {
    if let Some(ends) = clipped(ends, painter.clip_rect()) {
        painter.extend(Shape::dashed_line(&ends, stroke, dash, 4.0));
    }
}
