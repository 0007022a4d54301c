//! The shadows of the lamps that have no map, from one real ray a pixel in each frame.

use std::ops::Range;

use super::layout::LampShadow;
use super::tiles::TILES;
use crate::render::lights::sampled::{self, RayMean, SampledLight};
use crate::render::prelude::*;

const MEANS: [RayMean; 2] = [
    RayMean { buffer: "traced_lamp_means", texture: "traced_lamps_shadowed", is_reflection: false },
    RayMean { buffer: "unshadowed_lamp_means", texture: "traced_lamps_unshadowed", is_reflection: false },
];

pub static PASS: Pass =
    Pass::new("lamp-rays", Work::Timed(start), &[Input::Output(&TILES), Input::Setting(Key::IndirectSequence)])
        .when(|inputs| inputs.tracing.is_ready() && inputs.has_traced_lamps());

pub static LIGHT: SampledLight = SampledLight {
    pass: &PASS,
    label: "casting shadow rays",
    samples: |inputs, frames| sampled::further_rays(inputs, frames, inputs.settings.lamps_shadow_samples),
    cost: sampled::cost_of_one_ray,
    gather: |commands, inputs, added| cast(commands, inputs, added.start + 1..added.end + 1),
    resolve: |commands, inputs, added| MEANS.iter().for_each(|mean| mean.filter(commands, inputs.size, added + 1)),
};

impl FrameInputs {
    pub fn has_traced_lamps(&self) -> bool {
        self.lamp_shadows().iter().any(|(_, shadow)| *shadow == LampShadow::Traced)
    }
}

fn start(commands: &mut Commands, inputs: &FrameInputs) {
    MEANS.iter().for_each(|mean| mean.start(commands, inputs.size));
    cast(commands, inputs, 0..1);
    (LIGHT.resolve)(commands, inputs, 0);
}

fn cast(commands: &mut Commands, inputs: &FrameInputs, numbers: Range<u32>) {
    let kernel = commands.gpu.kernel("lights/lamps/traced_shadow_pass", "main", &[]);
    let [first, second] = MEANS.map(|mean| commands.buffer(mean.buffer).into());
    sampled::cast(commands, inputs, &kernel, numbers, &[("first_means", first), ("second_means", second)]);
}
