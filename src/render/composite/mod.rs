//! The final picture: the sum of those kinds of light that the light plan includes.

pub mod probe;
mod views;

use strum::{VariantArray, VariantNames};

use super::inputs::FrameInputs;
use super::technique::Technique;
use super::techniques::baked::bake::Bake;
use crate::gpu::{Commands, uniform};
use crate::settings::{LightPlan, Term};

pub const TECHNIQUE: Technique = Technique {
    views: views::VIEWS,
    declare: |declarations| {
        probe::declare(declarations);
        declarations.variants("TERM", <Term as VariantNames>::VARIANTS);
    },
    ..Technique::EMPTY
};

impl FrameInputs {
    /// Until a bake has arrived, the light that it will replace still counts.
    pub fn light_plan(&self) -> LightPlan {
        let plan = LightPlan::new(&self.settings, self.asset::<Bake>().is_some());
        let has_area_lamps = || self.scene.data.lit_lamps(&self.settings).any(|(_, lamp)| lamp.is_area());
        if self.has_lamps() { plan.with_lamps(has_area_lamps()) } else { plan }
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

/// Adds up the light that needs no marched ray, once, so that each new picture only reads it.
pub fn add_up_ambient(commands: &mut Commands, inputs: &FrameInputs) {
    let kernel = commands.gpu.kernel("composite/ambient_pass", "main", &[]);
    let ambient = commands.fill(&kernel, inputs.size, "ambient_out", &[]);
    commands.output("ambient_texture", ambient);
}
