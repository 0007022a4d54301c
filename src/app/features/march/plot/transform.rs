//! From a section's places to the screen.

use egui_plot::PlotTransform;
use glam::DVec2;

use crate::app::prelude::*;
use crate::trace::{Ray, ScreenLine, Step};

/// How far outside the frame a coordinate may lie. Under a strong zoom, more would lose its precision.
const OVERHANG: f32 = 4000.0;

pub struct Transform(pub PlotTransform);

impl Transform {
    pub fn frame(&self) -> Rect {
        *self.0.frame()
    }

    pub fn x(&self, pixels: f64) -> f32 {
        self.frame().x_range().expand(OVERHANG).clamp(self.0.position_from_point_x(pixels))
    }

    /// The height of a depth on screen, where None is infinitely far.
    pub fn y(&self, depth: Option<f32>) -> f32 {
        let y = depth.map_or(f32::MAX, |depth| self.0.position_from_point_y(f64::from(depth).recip()));
        self.frame().y_range().expand(OVERHANG).clamp(y)
    }

    pub fn point(&self, place: DVec2) -> Pos2 {
        pos2(self.0.position_from_point_x(place.x), self.0.position_from_point_y(place.y))
    }

    pub fn pixels_at(&self, x: f32) -> f64 {
        self.0.value_from_position(pos2(x, 0.0)).x
    }

    /// Where the ray is at this distance. Beyond the camera's plane, that is far along its heading.
    pub fn along(&self, line: &ScreenLine, distance: f32) -> Pos2 {
        let far_on = || {
            let (start, next) = (self.point(line.origin()), self.point(line.origin() + line.heading()));
            start + (next - start).normalized() * 100.0 * OVERHANG
        };
        line.place(distance).map_or_else(far_on, |place| self.point(place))
    }

    /// The same, but drawn back along the ray if the ray leaves `room` before it gets there.
    pub fn along_within(&self, line: &ScreenLine, distance: f32, room: Rect) -> Option<Pos2> {
        let ends = [self.point(line.origin()), self.along(line, distance)];
        if room.contains(ends[1]) { Some(ends[1]) } else { Some(crate::app::ui::marks::clipped(ends, room)?[1]) }
    }

    /// The pyramid's cell that a step read, as wide and as deep as it really is. An empty one lies at infinity.
    pub fn cell(&self, ray: &Ray, step: &Step) -> Rect {
        let (corner, side) = ray.section.cell_of(step);
        let [left, right] = ray.section.line.extent_over(corner, glam::Vec2::splat(side)).map(|edge| self.x(edge));
        let (front, back) = step.slab.map_or((None, None), |slab| (Some(slab.front), slab.back));
        Rect::from_min_max(pos2(left, self.y(front)), pos2(right, self.y(back)))
    }
}
