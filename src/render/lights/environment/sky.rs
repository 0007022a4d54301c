//! The sky as a light with shadows. Each pixel casts real rays toward it, and marched rays bring that light back.

use std::ops::Range;

use super::map::Environment;
use crate::render::core::gbuffer;
use crate::render::lights::SURFACES;
use crate::render::lights::sampled::{self, RayMean, SampledLight};
use crate::render::prelude::*;
use crate::settings::Term;

const IRRADIANCE: RayMean = RayMean { buffer: "sky_means", texture: "sky_irradiance_texture", is_reflection: false };
const SPECULAR: RayMean =
    RayMean { buffer: "sky_specular_means", texture: "sky_specular_texture", is_reflection: true };

pub static PASS: Pass = Pass::new(
    "sky",
    Work::Timed(start),
    &[
        Input::Output(&gbuffer::PASS),
        SURFACES,
        Input::TracedSky,
        Input::Assets,
        Input::Setting(Key::EnvironmentStrength),
        Input::Setting(Key::EnvironmentRotation),
        Input::Setting(Key::ShadowDome),
        Input::Setting(Key::IndirectSampling),
        Input::Setting(Key::IndirectSequence),
        Input::Setting(Key::IndirectTechnique),
    ],
)
.when(|inputs| inputs.traced_sky() != TracedSky::default())
.shown_by(Needs::RAYS);

pub static LIGHT: SampledLight = SampledLight {
    pass: &PASS,
    label: "casting rays toward the sky",
    samples: |inputs, frames| sampled::further_rays(inputs, frames, inputs.settings.environment_rays),
    cost: |inputs| means(inputs).count() as u64 * sampled::cost_of_one_ray(inputs),
    gather: |commands, inputs, added| cast(commands, inputs, added.start + 1..added.end + 1),
    resolve: |commands, inputs, added| means(inputs).for_each(|mean| mean.filter(commands, inputs.size, added + 1)),
};

/// Which of the sky's terms real rays find.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TracedSky {
    pub diffuse: bool,
    pub specular: bool,
}

impl FrameInputs {
    pub fn traced_sky(&self) -> TracedSky {
        if !(self.settings.occludes_sky() && self.tracing.is_ready() && self.asset::<Environment>().is_some()) {
            return TracedSky::default();
        }
        let plan = self.light_plan();
        TracedSky {
            diffuse: plan.includes(Term::EnvironmentDiffuse),
            specular: plan.includes(Term::EnvironmentSpecular),
        }
    }
}

fn means(inputs: &FrameInputs) -> impl Iterator<Item = RayMean> + use<> {
    let TracedSky { diffuse, specular } = inputs.traced_sky();
    [diffuse.then_some(IRRADIANCE), specular.then_some(SPECULAR)].into_iter().flatten()
}

fn start(commands: &mut Commands, inputs: &FrameInputs) {
    means(inputs).for_each(|mean| mean.start(commands, inputs.size));
    cast(commands, inputs, 0..1);
    (LIGHT.resolve)(commands, inputs, 0);
}

fn cast(commands: &mut Commands, inputs: &FrameInputs, numbers: Range<u32>) {
    for mean in means(inputs) {
        let entry = if mean.is_reflection { "gather_specular" } else { "gather_diffuse" };
        let kernel = commands.gpu.kernel("lights/environment/sky_pass", entry, &[]);
        let own = [("first_means", commands.buffer(mean.buffer).into())];
        sampled::cast(commands, inputs, &kernel, numbers.clone(), &own);
    }
}
