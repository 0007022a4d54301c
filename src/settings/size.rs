use std::fmt;
use std::str::FromStr;

use anyhow::{Context, ensure};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A picture's width and height in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    /// Where there is no viewport to fill.
    pub const DEFAULT: Self = Self::new(960, 540);
    const MAX_SIDE: u32 = 8192;
    /// What fits WebGPU's largest storage binding at 16 bytes a pixel.
    pub const MAX_AREA: u32 = 1 << 23;
    pub const LIMITS: &str = "1 to 8192 pixels a side, at most 8,388,608 in all";

    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub const fn area(self) -> u32 {
        self.width * self.height
    }

    /// The same shape, no larger than it is and no larger than `scale` times that.
    fn reduced(self, scale: f64) -> Self {
        let side = |pixels: u32| ((f64::from(pixels) * scale.min(1.0) + 1e-6) as u32).max(1);
        Self::new(side(self.width), side(self.height))
    }

    pub fn within(self, room: Self) -> Self {
        self.reduced(
            (f64::from(room.width) / f64::from(self.width)).min(f64::from(room.height) / f64::from(self.height)),
        )
    }

    pub fn with_area_at_most(self, pixels: u32) -> Self {
        self.reduced((f64::from(pixels) / f64::from(self.area())).sqrt())
    }

    pub fn as_vec2(self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }
}

impl FromStr for Size {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let side = |digits: &str| digits.trim().parse().ok();
        let sides = text.split_once(['x', 'X', '×']);
        let size = sides
            .and_then(|(width, height)| Some(Self::new(side(width)?, side(height)?)))
            .with_context(|| tr!("expected WxH, such as 960x540"))?;
        let fits = |side| (1..=Self::MAX_SIDE).contains(&side);
        ensure!(
            fits(size.width) && fits(size.height) && size.area() <= Self::MAX_AREA,
            tr!("a picture has %{limits}", limits = tr!(Self::LIMITS))
        );
        Ok(size)
    }
}

impl TryFrom<String> for Size {
    type Error = anyhow::Error;

    fn try_from(text: String) -> anyhow::Result<Self> {
        text.parse()
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
