//! How a view's values become colours, for the shader and for the legend beside the picture.

use glam::Vec3;
use strum::VariantArray;

use super::Shot;
use super::uniforms::SunUniform;
use crate::trace::palette::Rgb;
use crate::trace::{Outcome, Verdict};

/// The values at the two ends of a view's colours.
#[derive(Clone, Copy, Debug)]
pub(super) enum Range {
    Between(f32, f32),
    /// From 0 to this at exposure 0.
    Exposed(f32),
    /// In tenths of what a white surface facing the sun reflects, at exposure 0.
    OfSunlight(f32, f32),
    SceneBounds,
    FarToNearTheSun,
}

impl Range {
    pub fn ends(self, shot: &Shot) -> (Vec3, Vec3) {
        let (scene, exposed) = (&shot.scene.data, (-shot.settings.picture_exposure).exp2() as f32);
        let sunlight = (shot.settings.light_radiance.element_sum() / 3.0 / std::f64::consts::PI).max(1e-6) as f32;
        let (low, high) = match self {
            Self::Between(low, high) => (low, high),
            Self::Exposed(high) => (0.0, high * exposed),
            Self::OfSunlight(low, high) => (0.1 * low * sunlight * exposed, 0.1 * high * sunlight * exposed),
            Self::FarToNearTheSun => (1.1 * SunUniform::new(shot).depth_span, 0.0),
            Self::SceneBounds => {
                // The padding gives a flat scene a range across its plane too.
                let (extent, padding) = (scene.extent(), 1e-2 * scene.size() as f32);
                let world = |point| scene.world_from_local(point).as_vec3();
                return (world(extent.min - padding), world(extent.max + padding));
            }
        };
        (Vec3::splat(low), Vec3::splat(high))
    }
}

/// How a value's share of the range becomes a screen colour.
#[derive(Clone, Copy, Debug, strum::VariantNames)]
pub(super) enum Encoding {
    Linear,
    /// The power 1/2.2, as the homework displays light.
    Gamma,
    /// Scaled to the depths that are in the picture.
    Depth,
    Ramp,
    /// A ramp either side of zero, by the square root so that small values show.
    Signed,
    /// One colour over a dimmed picture.
    Highlight,
    /// The colours of outcomes, mixed.
    Outcomes,
    Verdicts,
}

pub enum Legend {
    Ramp { stops: [Rgb; 5], low: f32, high: f32 },
    Swatches(Vec<(&'static str, Rgb)>),
}

impl Encoding {
    pub fn stops(self, shot: &Shot) -> Option<[Rgb; 5]> {
        match self {
            Self::Ramp => Some([[12, 10, 40], [86, 32, 120], [186, 60, 100], [245, 140, 40], [252, 245, 170]]),
            Self::Signed => Some([[150, 205, 255], [40, 105, 200], [24, 26, 32], [205, 75, 25], [255, 200, 140]]),
            Self::Highlight => {
                let colour = Verdict::from(shot.settings.picture_cause).colour();
                Some(
                    [0.0, 0.25, 0.5, 0.75, 1.0_f32]
                        .map(|share| colour.map(|part| (f32::from(part) * share.sqrt()) as u8)),
                )
            }
            _ => None,
        }
    }

    pub fn legend(self, range: Range, shot: &Shot) -> Option<Legend> {
        let (low, high) = range.ends(shot);
        match self {
            Self::Outcomes => {
                Some(Legend::Swatches(Outcome::VARIANTS.iter().map(|it| (it.label(), it.colour())).collect()))
            }
            Self::Verdicts => {
                Some(Legend::Swatches(Verdict::VARIANTS.iter().map(|it| (it.label(), it.shade())).collect()))
            }
            _ => self.stops(shot).map(|stops| Legend::Ramp { stops, low: low.x, high: high.x }),
        }
    }
}

/// The palette as WGSL arrays of linear colours.
pub(super) fn wgsl() -> String {
    let array = |name: &str, colours: Vec<Rgb>| {
        let linear = |colour: Rgb| colour.map(|part| format!("{:?}", (f32::from(part) / 255.0).powf(2.2))).join(", ");
        format!(
            "const {name} = array({});\n",
            colours.into_iter().map(|colour| format!("vec3f({}),", linear(colour))).collect::<String>()
        )
    };
    array("OUTCOME_COLOURS", Outcome::VARIANTS.iter().map(|it| it.colour()).collect())
        + &array("VERDICT_COLOURS", Verdict::VARIANTS.iter().map(|it| it.shade()).collect())
}
