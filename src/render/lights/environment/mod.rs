//! Image-based lighting: diffuse light from spherical harmonics (Ramamoorthi and Hanrahan 2001), and specular light
//! from the split sum (Karis 2013).

pub mod map;
mod prefilter;
mod views;

use crate::render::prelude::*;
use crate::render::view::CHART_TILE;
use crate::settings::{BuiltInEnvironment, EnvironmentSource};
use map::Environment;

pub const TECHNIQUE: Technique = Technique {
    views: views::VIEWS,
    declare: |declarations| {
        declarations.constant("CHART_TILE", format!("vec2i({}, {})", CHART_TILE.width, CHART_TILE.height));
    },
    warm_up: |settings| {
        vec![Settings { environment_map: EnvironmentSource::BuiltIn(BuiltInEnvironment::White), ..settings.clone() }]
    },
    uniforms: &[FrameField::of::<EnvironmentUniform>("environment")],
    ..Technique::EMPTY
};

uniform! {
    EnvironmentUniform (inputs: &FrameInputs) {
        let (settings, map) = (&inputs.settings, inputs.asset::<Environment>());
    } {
        is_loaded: u32 = map.is_some().into(),
        /// 0 without a map.
        strength: f32 = map.map_or(0.0, |map| map.scale * settings.environment_strength as f32),
        turns: f32 = settings.environment_rotation as f32 / 360.0,
        bands: u32 = settings.environment_bands,
        specular_fit: u32 = settings.environment_specular as u32,
    }
}
