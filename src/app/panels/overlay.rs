//! The chosen pixel and its rays, drawn over the picture.

use egui::{Color32, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use crate::app::widgets::{HALO, paint_mark};
use crate::app::{Desk, theme};
use crate::settings::Size;
use crate::trace::{Pixel, Ray, Step};

/// Where a picture of `size` pixels lies in the window.
#[derive(Clone, Copy)]
pub struct Placement {
    pub rect: Rect,
    pub size: Size,
}

impl Placement {
    fn scale(self) -> Vec2 {
        self.rect.size() / vec2(self.size.width as f32, self.size.height as f32)
    }

    pub fn point(self, screen: glam::Vec2) -> Pos2 {
        self.rect.min + vec2(screen.x, screen.y) * self.scale()
    }

    pub fn pixel_at(self, point: Pos2) -> Option<Pixel> {
        let screen = (point - self.rect.min) / self.scale();
        Some(Pixel(screen.x as u32, screen.y as u32))
            .filter(|pixel| screen.min_elem() >= 0.0 && pixel.is_within(self.size))
    }

    /// Where the line from `start` to a point ends, or meets the border with room for a marker.
    fn reach(self, start: Pos2, screen: glam::Vec2, depth: f32) -> Pos2 {
        let (end, inner) = (self.point(screen), self.rect.shrink(8.0).union(Rect::from_pos(start)));
        // Behind the camera, the projection is mirrored through the start.
        let way = if depth > 0.0 { end - start } else { (start - end) * 1e4 };
        let room =
            |axis: usize| ((if way[axis] < 0.0 { inner.min } else { inner.max })[axis] - start[axis]) / way[axis];
        let share = if depth > 0.0 && self.rect.shrink(0.5).contains(end) {
            1.0
        } else {
            room(0).abs().min(room(1).abs()).min(1.0)
        };
        Some(start + way * share).filter(|point| point.is_finite()).unwrap_or(start)
    }
}

pub fn paint(painter: &Painter, placement: Placement, desk: &Desk) {
    if !desk.state.show_rays {
        return;
    }
    if let Some((trace, (current, step, _))) = desk.trace().zip(desk.current()) {
        let placement = Placement { size: trace.size, ..placement };
        let start = placement.point(trace.pixel.centre());
        for ray in trace.rays.iter().filter(|ray| ray.number != current.number) {
            paint_other(painter, placement, start, ray);
        }
        paint_current(painter, placement, start, current, step);
    }
    let chosen = placement.point(desk.state.selection.pixel(placement.size).centre());
    for stroke in [Stroke::new(4.0, HALO), Stroke::new(2.0, Color32::WHITE)] {
        painter.circle_stroke(chosen, 6.0, stroke);
    }
}

fn line(painter: &Painter, ends: [Pos2; 2], width: f32, colour: Color32) {
    painter.line_segment(ends, Stroke::new(width + 1.6, HALO.gamma_multiply(0.55)));
    painter.line_segment(ends, Stroke::new(width, colour));
}

fn paint_other(painter: &Painter, placement: Placement, start: Pos2, ray: &Ray) {
    let Some(last) = ray.steps.last() else { return };
    let (end, mark) = (placement.reach(start, last.screen, last.ray_depth), theme::mark_of_ray(ray));
    line(painter, [start, end], 1.0, mark.1.gamma_multiply(0.85));
    paint_mark(painter, end, 4.0, mark);
}

/// Solid as far as the current step, and dashed from there to where it stopped.
fn paint_current(painter: &Painter, placement: Placement, start: Pos2, ray: &Ray, step: usize) {
    let (Some(now), Some(last)) = (ray.steps.get(step), ray.steps.last()) else { return };
    let [here, end] = [now, last].map(|step| placement.reach(start, step.screen, step.ray_depth));
    paint_cells(painter, placement, &ray.steps[..=step]);
    painter.line_segment([here, end], Stroke::new(2.6, HALO.gamma_multiply(0.55)));
    painter.extend(egui::Shape::dashed_line(&[here, end], Stroke::new(1.4, theme::RAY), 4.0, 4.0));
    line(painter, [start, here], 2.2, theme::RAY);

    let mut last_dot = start;
    for point in ray.steps[..step].iter().filter(|step| step.ray_depth > 0.0).map(|step| placement.point(step.screen)) {
        if point.distance(last_dot) >= 6.0 {
            painter.circle(point, 2.4, theme::RAY, Stroke::new(1.0, HALO));
            last_dot = point;
        }
    }
    if let Some(hit) = ray.truth.as_ref().and_then(|truth| truth.hit.as_ref()) {
        let star = placement.reach(start, hit.screen, hit.depth);
        painter.extend(egui::Shape::dashed_line(&[end, star], Stroke::new(1.4, theme::TRUE_HIT.1), 2.0, 4.0));
        paint_mark(painter, star, 9.0, theme::TRUE_HIT);
    }
    paint_mark(painter, end, 5.0, theme::mark_of_ray(ray));
    for stroke in [Stroke::new(4.0, HALO), Stroke::new(2.0, theme::RAY)] {
        painter.circle_stroke(here, 9.0, stroke);
    }
}

/// The pyramid's cells that a ray has crossed so far, with the current one filled.
fn paint_cells(painter: &Painter, placement: Placement, steps: &[Step]) {
    for (index, step) in steps.iter().enumerate().filter(|(_, step)| step.level > 0) {
        let corner = ((step.pixel >> step.level) << step.level).as_vec2();
        let cell = Rect::from_two_pos(placement.point(corner), placement.point(corner + (1 << step.level) as f32));
        let fill = theme::SURFACE.gamma_multiply(if index + 1 == steps.len() { 0.45 } else { 0.08 });
        painter.rect(cell, 0.0, fill, Stroke::new(1.0, theme::SURFACE.gamma_multiply(0.9)), egui::StrokeKind::Inside);
    }
}
