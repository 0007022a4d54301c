//! Whole pixels, and rectangles of them.

use std::fmt;

use glam::{DVec2, IVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::settings::Size;

/// A whole pixel, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Pixel(pub u32, pub u32);

impl Pixel {
    /// The pixel under a screen position, or the nearest one on the border.
    pub fn under(screen: Vec2, size: Size) -> Self {
        Self((screen.x as u32).min(size.width - 1), (screen.y as u32).min(size.height - 1))
    }

    pub fn is_within(self, size: Size) -> bool {
        self.0 < size.width && self.1 < size.height
    }

    pub fn centre(self) -> Vec2 {
        self.as_ivec2().as_vec2() + 0.5
    }

    pub fn moved(self, by: IVec2, size: Size) -> Self {
        Self::under(self.centre() + by.as_vec2(), size)
    }

    pub fn as_ivec2(self) -> IVec2 {
        IVec2::new(self.0 as i32, self.1 as i32)
    }
}

impl fmt::Display for Pixel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {}", self.0, self.1)
    }
}

/// A place in the picture, from its centre in picture heights, so that it stays on the same spot of the
/// scene when the picture is resized.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot(pub DVec2);

impl Spot {
    pub fn of(pixel: Pixel, size: Size) -> Self {
        Self((pixel.centre() - size.as_vec2() / 2.0).as_dvec2() / f64::from(size.height))
    }

    pub fn pixel(self, size: Size) -> Pixel {
        let screen = self.0 * f64::from(size.height) + size.as_vec2().as_dvec2() / 2.0;
        Pixel((screen.x as u32).min(size.width - 1), (screen.y as u32).min(size.height - 1))
    }
}

/// A rectangle of at least one pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    pub corner: Pixel,
    pub size: Size,
}

impl Crop {
    pub fn whole(size: Size) -> Self {
        Self { corner: Pixel(0, 0), size }
    }

    /// The smallest crop with both of these pixels in it.
    pub fn between(a: Pixel, b: Pixel) -> Self {
        Self {
            corner: Pixel(a.0.min(b.0), a.1.min(b.1)),
            size: Size::new(a.0.abs_diff(b.0) + 1, a.1.abs_diff(b.1) + 1),
        }
    }

    pub fn of(pixel: Pixel) -> Self {
        Self::between(pixel, pixel)
    }

    pub fn last(self) -> Pixel {
        Pixel(self.corner.0 + self.size.width - 1, self.corner.1 + self.size.height - 1)
    }

    pub fn pixels(self) -> impl Iterator<Item = Pixel> {
        let (Pixel(left, top), Pixel(right, bottom)) = (self.corner, self.last());
        (top..=bottom).flat_map(move |y| (left..=right).map(move |x| Pixel(x, y)))
    }
}
