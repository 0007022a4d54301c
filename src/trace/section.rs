//! A cut through the scene along one ray. A place in it is `[pixels along the ray, 1 / depth]`, because in those
//! coordinates rays and flat surfaces are straight lines, and the pyramid's cells are rectangles.

use glam::{DVec2, IVec2, Vec2};
use serde::Serialize;

use super::{Pixel, Step};
use crate::settings::Size;

#[derive(Clone, Debug)]
pub struct Section {
    pub line: ScreenLine,
    /// Every pixel under the ray, from its origin until it leaves the picture or the scene.
    pub points: Vec<SectionPoint>,
    pub picture: Size,
    /// The depth at which a pixel is one unit wide.
    pub focal_length: f32,
    /// Whether cells count from the bottom row, as those of a student's pyramid do.
    pub counts_cells_from_below: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct SectionPoint {
    pub pixel: Pixel,
    /// Halfway across the pixel.
    pub ray_depth: f32,
    /// The scene's depth under the ray, or None over the background.
    pub scene_depth: Option<f32>,
    /// Where the march takes that surface to end. None is never.
    #[serde(skip)]
    pub back_depth: Option<f32>,
}

/// A ray as `shaders/techniques/ssgi/screen_ray.wgsl` has it. Both rates are per unit of distance / depth.
#[derive(Clone, Copy, Debug)]
pub struct ScreenLine {
    pub start: Vec2,
    pub screen_direction: Vec2,
    pub inverse_depth: f32,
    pub inverse_depth_slope: f32,
}

impl ScreenLine {
    /// A student's ray may be no number, or start behind the camera.
    pub fn is_sound(&self) -> bool {
        let sum = self.start.element_sum() + self.screen_direction.element_sum() + self.inverse_depth_slope;
        sum.is_finite() && self.inverse_depth.is_finite() && self.inverse_depth > 0.0
    }

    pub fn origin(&self) -> DVec2 {
        DVec2::new(0.0, self.inverse_depth.into())
    }

    /// The way that the ray runs through the section.
    pub fn heading(&self) -> DVec2 {
        DVec2::new(self.screen_direction.length().into(), self.inverse_depth_slope.into())
    }

    /// The place of the point this far along the ray. None behind the camera.
    pub fn place(&self, distance: f32) -> Option<DVec2> {
        let depth = (1.0 - f64::from(distance) * f64::from(self.inverse_depth_slope)) / f64::from(self.inverse_depth);
        (depth > 0.0).then(|| self.origin() + f64::from(distance) / depth * self.heading())
    }

    /// A ray along the camera's line of sight has no direction on screen, so any will do.
    fn unit(&self) -> Vec2 {
        self.screen_direction.normalize_or(Vec2::X)
    }

    /// The screen position so many pixels along.
    pub fn screen_at(&self, pixels: f64) -> Vec2 {
        self.start + pixels as f32 * self.unit()
    }

    /// How many pixels along it enters and leaves a rectangle of the picture.
    pub fn extent_over(&self, corner: IVec2, size: Vec2) -> [f64; 2] {
        let rate = self.unit().map(|part| if part.abs() < 1e-9 { 1e9 } else { part.recip() });
        let [a, b] = [Vec2::ZERO, size].map(|edge| (corner.as_vec2() + edge - self.start) * rate);
        let (enter, exit) = (a.min(b).max_element(), a.max(b).min_element());
        [enter.min(exit), exit].map(f64::from)
    }
}

impl Section {
    pub fn extent_of(&self, point: &SectionPoint) -> [f64; 2] {
        self.line.extent_over(point.pixel.as_ivec2(), Vec2::ONE)
    }

    /// The corner and the side, in pixels, of the pyramid's cell that a step read.
    pub fn cell_of(&self, step: &Step) -> (IVec2, f32) {
        let shift = IVec2::Y * i32::from(self.counts_cells_from_below) * self.picture.height as i32;
        (((step.pixel - shift) >> step.level << step.level) + shift, (1_u32 << step.level) as f32)
    }

    /// How many pixels along the ray leaves the picture.
    pub fn border(&self) -> f64 {
        self.line.extent_over(IVec2::ZERO, self.picture.as_vec2())[1]
    }

    pub fn point_at(&self, pixels: f64) -> Option<&SectionPoint> {
        let point = self.points.get(self.points.partition_point(|point| self.extent_of(point)[1] < pixels))?;
        (self.extent_of(point)[0] <= pixels).then_some(point)
    }

    /// Whether two neighbours' depths are near enough to be of one surface, as opposed to an outline's two sides.
    pub fn is_continuous(&self, [a, b]: [f32; 2]) -> bool {
        const MAX_SLOPE: f32 = 12.0;
        (a - b).abs() < MAX_SLOPE * a.min(b) / self.focal_length
    }
}
