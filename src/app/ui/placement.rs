//! Where a picture lies in the window.

use egui::{Pos2, Rect, Vec2, vec2};

use super::widgets::fit;
use crate::settings::Size;
use crate::state::Zoom;
use crate::trace::{Crop, Pixel};

#[derive(Clone, Copy)]
pub struct Placement {
    /// Of the whole picture, which reaches past the room when it is magnified.
    pub rect: Rect,
    pub room: Rect,
    pub size: Size,
}

pub fn to_egui(vector: glam::Vec2) -> Vec2 {
    vec2(vector.x, vector.y)
}

pub fn to_glam(vector: Vec2) -> glam::Vec2 {
    glam::vec2(vector.x, vector.y)
}

impl Placement {
    /// A magnified picture never leaves a gap at one side while it overhangs the other.
    pub fn new(size: Size, room: Rect, zoom: Zoom) -> Self {
        let extent = fit(to_egui(size.as_vec2()), room).size() * zoom.factor.min(max_zoom(size));
        let slack = ((extent - room.size()) / 2.0).max(Vec2::ZERO);
        let shift = ((Vec2::splat(0.5) - to_egui(zoom.centre)) * extent).max(-slack).min(slack);
        Self { rect: Rect::from_center_size(room.center() + shift, extent), room, size }
    }

    /// So that this many pixels either way from a point fill the room's shorter side.
    pub fn around(size: Size, room: Rect, centre: glam::Vec2, radius: f32) -> Self {
        let scale = room.size().min_elem() / (2.0 * radius);
        Self {
            rect: Rect::from_min_size(room.center() - to_egui(centre) * scale, to_egui(size.as_vec2()) * scale),
            room,
            size,
        }
    }

    /// The zoom that scales the picture by a factor about a point, and then shifts it.
    pub fn moved(self, factor: f32, about: Pos2, shift: Vec2) -> Zoom {
        let fitted = fit(self.rect.size(), self.room).width();
        let wanted = (factor * self.rect.width() / fitted).clamp(1.0, max_zoom(self.size));
        let scale = wanted * fitted / self.rect.width();
        let corner = about + (self.rect.min - about) * scale + shift;
        let centre = to_glam((self.room.center() - corner) / (self.rect.size() * scale));
        match wanted > 1.001 && centre.is_finite() {
            true => Zoom { factor: wanted, centre: centre.clamp(glam::Vec2::ZERO, glam::Vec2::ONE) },
            false => Zoom::default(),
        }
    }

    /// A pixel's size in points.
    pub fn scale(self) -> Vec2 {
        self.rect.size() / to_egui(self.size.as_vec2())
    }

    pub fn point(self, screen: glam::Vec2) -> Pos2 {
        self.rect.min + to_egui(screen) * self.scale()
    }

    pub fn area(self, crop: Crop) -> Rect {
        let corner = crop.corner.as_ivec2().as_vec2();
        Rect::from_min_max(self.point(corner), self.point(corner + crop.size.as_vec2()))
    }

    pub fn nearest_pixel(self, point: Pos2) -> Pixel {
        Pixel::under(to_glam((point - self.rect.min) / self.scale()), self.size)
    }

    pub fn pixel_at(self, point: Pos2) -> Option<Pixel> {
        self.seen().contains(point).then(|| self.nearest_pixel(point))
    }

    /// The part of the room that the picture covers.
    pub fn seen(self) -> Rect {
        self.rect.intersect(self.room)
    }

    pub fn seen_pixels(self) -> Crop {
        Crop::between(self.nearest_pixel(self.room.min), self.nearest_pixel(self.room.max))
    }
}

/// The zoom at which about three pixels fill the frame.
pub fn max_zoom(size: Size) -> f32 {
    (size.as_vec2().max_element() / 3.0).clamp(1.0, Zoom::MAX)
}
