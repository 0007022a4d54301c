//! The final picture: the sum of those kinds of light that the light plan includes.

pub mod gap;
pub mod probe;
mod views;

use strum::{VariantArray, VariantNames};

use super::techniques::baked::bake::Bake;
use super::techniques::{self, baked, prt, ssao};
use crate::render::estimator::Overrides;
use crate::render::lights;
use crate::render::pass::ENVIRONMENT;
use crate::render::prelude::*;
use crate::settings::{LightPlan, Term};

pub const TECHNIQUE: Technique = Technique {
    views: views::VIEWS,
    declare: |declarations| {
        probe::declare(declarations);
        declarations.structure::<gap::GapRow>();
        declarations.variants("TERM", <Term as VariantNames>::VARIANTS);
    },
    uniforms: &[FrameField::of::<PlanUniform>("plan")],
    warm_up_probe: |commands, inputs, pixel| drop(probe::sum(commands, inputs, pixel, 0)),
    ..Technique::EMPTY
};

/// Adds up the light that needs no marched ray, once, so that each new picture only reads it.
pub static AMBIENT: Pass = Pass::new(
    "ambient",
    Work::Timed(add_up_ambient),
    &[
        Input::Output(&lights::DIRECT),
        Input::TracedSky,
        Input::Output(&ssao::PASS),
        Input::Output(&prt::SHADING),
        Input::Output(&baked::LIGHTMAP_UVS),
        ENVIRONMENT,
        Input::Setting(Key::BakedMode),
        Input::Setting(Key::BakedShadowColor),
        // These say which terms the light plan includes.
        Input::Settings(Group::Indirect),
        Input::Setting(Key::MarchMethod),
        Input::Setting(Key::PassesDirect),
        Input::Setting(Key::PassesIndirect),
    ],
)
.when(|inputs| inputs.light_plan().has_ambient());

impl FrameInputs {
    /// Until a bake has arrived, the light that it will replace still counts.
    pub fn light_plan(&self) -> LightPlan {
        let plan = LightPlan::new(&self.settings, self.asset::<Bake>().is_some());
        let plan = if self.has_lamps() { plan.with_lamps() } else { plan };
        let has_area_lamps = || self.scene.data.lit_lamps(&self.settings).any(|(_, lamp)| lamp.is_area());
        if self.has_emission() || has_area_lamps() { plan.with_emission() } else { plan }
    }
}

uniform! {
    PlanUniform (inputs: &FrameInputs) {
        let plan = inputs.light_plan();
    } {
        /// A bit for each term that is included.
        terms: u32 = <Term as VariantArray>::VARIANTS.iter().map(|&term| u32::from(plan.includes(term)) << term as u32).sum(),
    }
}

/// The `override` constants of the shaders that add up the final picture.
pub fn overrides(settings: &Settings) -> Overrides {
    techniques::ALL.iter().filter_map(|technique| (technique.composite_override)(settings)).collect()
}

fn add_up_ambient(commands: &mut Commands, inputs: &FrameInputs) {
    let kernel = commands.gpu.kernel("composite/ambient_pass", "main", &[]);
    let ambient = commands.fill(&kernel, inputs.size, "ambient_out", &[]);
    commands.output("ambient_texture", ambient);
}
