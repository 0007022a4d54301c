//! The user's adjustments to how a view's values become colours.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::View;
use super::encoding::Encoding;
use crate::render::inputs::FrameInputs;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tone {
    /// For views other than light, which all follow `picture.exposure`.
    pub stops: f32,
    /// The values at the two ends of the colours at exposure 0, in place of the view's own.
    pub range: Option<[f32; 2]>,
    /// One of the three parts alone, counted from 0.
    pub channel: Option<u8>,
    /// Whether negative values are marked in a view where they are ordinary. Elsewhere they are always marked.
    pub marks_negatives: bool,
}

impl Tone {
    pub const MAX_STOPS: f32 = 20.0;

    pub fn exposure(&self, view: &View, inputs: &FrameInputs) -> f32 {
        if view.is_light() { inputs.settings.picture_exposure as f32 } else { self.stops }
    }

    /// The values at the two ends of the colours. `depths` are the picture's nearest and farthest.
    pub fn ends(&self, view: &View, inputs: &FrameInputs, depths: [f32; 2]) -> [Vec3; 2] {
        let ends = self.range.map_or_else(|| view.range.ends(inputs, depths), |range| range.map(Vec3::splat));
        let ends = ends.map(|end| self.channel.map_or(end, |channel| Vec3::splat(end[channel.into()])));
        ends.map(|end| end * self.scale(view, inputs))
    }

    /// What the exposure does to both ends. Depths grow brighter as their range moves away.
    fn scale(&self, view: &View, inputs: &FrameInputs) -> f32 {
        let stops = self.exposure(view, inputs);
        if view.encoding.is_depth() { stops.exp2() } else { (-stops).exp2() }
    }

    /// The same, but with exactly these ends at the present exposure.
    pub fn with_ends(self, view: &View, inputs: &FrameInputs, [low, high]: [f32; 2]) -> Self {
        let high = high.max(low + 1e-4 * low.abs()).max(low + 1e-20);
        let range = [low, high].map(|end| end / self.scale(view, inputs));
        Self { range: Some(range).filter(|range| range.iter().all(|end| end.is_finite())), ..self }
    }

    /// Spreads the colours over values from `least` to `most`. A signed ramp keeps zero in its middle.
    pub fn fitted(self, view: &View, inputs: &FrameInputs, least: Vec3, most: Vec3) -> Self {
        let [low, high] = match self.channel {
            Some(channel) => [least, most].map(|end| end[channel.into()]),
            None => [least.min_element(), most.max_element()],
        };
        let reach = low.abs().max(high.abs());
        self.with_ends(view, inputs, if view.encoding == Encoding::Signed { [-reach, reach] } else { [low, high] })
    }
}
