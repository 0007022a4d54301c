//! The legend beside a picture.

use glam::Vec3;
use strum::VariantArray;

use super::View;
use super::encoding::Encoding;
use crate::render::inputs::FrameInputs;
use crate::trace::palette::Rgb;
use crate::trace::{Outcome, Verdict};

pub enum Legend {
    /// The colours from the range's low end to its high end.
    Ramp([Rgb; 5]),
    Swatches(Vec<(&'static str, Rgb)>),
}

impl View {
    /// For a swatch: the legend's colour at these shares of the range, from 0 to 1.
    pub fn roughly_shown(&self, shares: Vec3, inputs: &FrameInputs) -> Vec3 {
        let (stops, places) = (self.encoding.stops(inputs), shares.clamp(Vec3::ZERO, Vec3::ONE) * 4.0);
        Vec3::from(std::array::from_fn(|part| {
            let stop = (places[part] as usize).min(3);
            let [before, after] = [stops[stop], stops[stop + 1]].map(|colour| f32::from(colour[part]) / 255.0);
            before + (after - before) * (places[part] - stop as f32)
        }))
    }

    pub fn legend(&self, inputs: &FrameInputs) -> Legend {
        match self.encoding {
            Encoding::Outcomes => {
                Legend::Swatches(Outcome::VARIANTS.iter().map(|it| (it.label(), it.colour())).collect())
            }
            Encoding::Verdicts => {
                Legend::Swatches(Verdict::VARIANTS.iter().map(|it| (it.label(), it.shade())).collect())
            }
            encoding => Legend::Ramp(encoding.stops(inputs)),
        }
    }
}
