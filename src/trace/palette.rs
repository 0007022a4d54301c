//! The colour of each outcome and verdict, the same in the views, the list and the overlay.
//! They come from Okabe and Ito's palette, which colour-blind viewers can tell apart.

use super::{Outcome, Verdict};

/// A colour as the screen shows it.
pub type Rgb = [u8; 3];

pub const GREEN: Rgb = [0, 190, 140];
pub const ORANGE: Rgb = [235, 165, 10];
pub const VERMILION: Rgb = [240, 90, 30];
/// Surfaces, as the depth buffer has them.
pub const SKY: Rgb = [86, 180, 233];
const SAND: Rgb = [255, 226, 170];
pub const PURPLE: Rgb = [214, 131, 187];
const BLUE: Rgb = [50, 125, 235];
const WHITE: Rgb = [235, 238, 242];
const SLATE: Rgb = [112, 120, 135];

impl Outcome {
    pub fn colour(self) -> Rgb {
        match self {
            Self::Hit => GREEN,
            Self::BackFace => PURPLE,
            Self::LeftScreen => ORANGE,
            Self::NearPlane => SAND,
            Self::OutOfSteps => WHITE,
            Self::Escaped => SLATE,
            Self::Behind => BLUE,
        }
    }
}

impl Verdict {
    /// For the `verdict` view, where right rays are dimmed so that wrong ones stand out.
    pub fn shade(self) -> Rgb {
        self.colour().map(|part| if self.is_wrong() { part } else { part / 5 * 2 })
    }

    pub fn colour(self) -> Rgb {
        match self {
            Self::RightHit => GREEN,
            Self::RightMiss => SLATE,
            Self::FalseHit => VERMILION,
            Self::OffScreen => ORANGE,
            Self::Hidden => PURPLE,
            Self::GaveUp => WHITE,
            Self::SteppedOver => BLUE,
        }
    }
}
