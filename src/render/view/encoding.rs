//! How a view's values become colours, for the shader and for the legend beside the picture.

use glam::Vec3;
use strum::VariantArray;

use crate::gpu::Declarations;
use crate::render::inputs::FrameInputs;
use crate::trace::palette::Rgb;
use crate::trace::{Outcome, Verdict};

/// The values at the two ends of a view's colours, at exposure 0.
#[derive(Clone, Copy, Debug)]
pub enum Range {
    Between(f32, f32),
    /// Light, from 0 to this.
    Exposed(f32),
    /// Light, between these multiples of an amount that the scene's lights set.
    ScaledLight([f32; 2], fn(&FrameInputs) -> f32),
    UpTo(fn(&FrameInputs) -> f32),
    SceneBounds,
    /// The range of the depths that are in the picture.
    Depths,
}

impl Range {
    pub fn ends(self, inputs: &FrameInputs, depths: [f32; 2]) -> [Vec3; 2] {
        let scene = &inputs.scene.data;
        let ends = match self {
            Self::Between(low, high) => [low, high],
            Self::Exposed(high) => [0.0, high],
            Self::ScaledLight(ends, amount) => ends.map(|end| end * amount(inputs)),
            Self::UpTo(high) => [0.0, high(inputs)],
            Self::Depths => depths,
            Self::SceneBounds => {
                // The padding gives a flat scene a range across its plane too.
                let (extent, padding) = (scene.subject, 1e-2 * scene.subject.diagonal());
                return [extent.min - padding, extent.max + padding].map(|end| scene.world_from_local(end).as_vec3());
            }
        };
        ends.map(Vec3::splat)
    }
}

/// How a value's share of the range becomes a screen colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Encoding {
    Linear,
    /// The power 1/2.2, as the homework displays light.
    Gamma,
    NearIsBright,
    /// The same, but by ratio, so that near and far surfaces both show their shape.
    Depth,
    Ramp,
    /// The same by the square root, so that small values show.
    RootRamp,
    /// A ramp either side of zero, by the square root so that small values show.
    Signed,
    /// One colour over a dimmed picture.
    Highlight,
    /// The colours of outcomes, mixed.
    Outcomes,
    Verdicts,
}

/// Values that are no light and no length, each with a colour of its own.
pub const INVALID_VALUES: [(&str, Rgb); 3] =
    [("NaN", [255, 0, 255]), ("infinite", [0, 255, 255]), ("negative", [255, 255, 0])];

impl Encoding {
    pub fn is_depth(self) -> bool {
        matches!(self, Self::Depth | Self::NearIsBright)
    }

    pub fn stops(self, inputs: &FrameInputs) -> [Rgb; 5] {
        let shades = |colour: Rgb, shade: fn(f32) -> f32| {
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| colour.map(|part| (f32::from(part) * shade(share)).round() as u8))
        };
        match self {
            Self::Linear => shades([255; 3], |share| share),
            Self::Gamma | Self::Outcomes | Self::Verdicts => shades([255; 3], |share| share.powf(1.0 / 2.2)),
            Self::NearIsBright | Self::Depth => shades([255; 3], |share| 1.0 - 0.85 * share),
            Self::Ramp | Self::RootRamp => {
                [[12, 10, 40], [86, 32, 120], [186, 60, 100], [245, 140, 40], [252, 245, 170]]
            }
            Self::Signed => [[150, 205, 255], [40, 105, 200], [24, 26, 32], [205, 75, 25], [255, 200, 140]],
            Self::Highlight => shades(Verdict::from(inputs.settings.picture_cause).colour(), f32::sqrt),
        }
    }
}

pub fn declare(declarations: &mut Declarations) {
    let array = |colours: Vec<Rgb>| {
        let linear = |colour: Rgb| colour.map(|part| format!("{:?}", (f32::from(part) / 255.0).powf(2.2))).join(", ");
        format!(
            "array({})",
            colours.into_iter().map(|colour| format!("vec3f({}),", linear(colour))).collect::<String>()
        )
    };
    declarations
        .variants("ENCODING", <Encoding as strum::VariantNames>::VARIANTS)
        .constant("OUTCOME_COLOURS", array(Outcome::VARIANTS.iter().map(|it| it.colour()).collect()))
        .constant("VERDICT_COLOURS", array(Verdict::VARIANTS.iter().map(|it| it.shade()).collect()))
        .constant("INVALID_COLOURS", array(INVALID_VALUES.map(|(_, colour)| colour).into()));
}
