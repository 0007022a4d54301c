//! The light of an environment map. Real rays find it by default. Without them it is image-based lighting: diffuse light
//! from spherical harmonics (Ramamoorthi and Hanrahan 2001), and specular light from the split sum (Karis 2013).

mod importance;
pub mod map;
mod prefilter;
pub mod sky;
mod views;

use crate::render::prelude::*;
use crate::render::view::CHART_TILE;
use crate::settings::{BuiltInEnvironment, EnvironmentSource, Model};
use map::Environment;

pub const TECHNIQUE: Technique = Technique {
    views: views::VIEWS,
    declare: |declarations| {
        declarations.constant("CHART_TILE", format!("vec2i({}, {})", CHART_TILE.width, CHART_TILE.height));
    },
    warm_up: |settings| {
        let environment_map = EnvironmentSource::BuiltIn(BuiltInEnvironment::White);
        let lit = Settings { environment_map, ..settings.clone() };
        [Model::Lambert, Model::CookTorrance].map(|shading_model| Settings { shading_model, ..lit.clone() }).into()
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
        bright_share: f32 = map.map_or(0.0, |map| map.bright_share),
        is_occluded: u32 = (inputs.traced_sky() != sky::TracedSky::default()).into(),
        /// Whether a ray that hits a surface brings back the sky's light on it. A student's rays know of no sky.
        bounces: u32 = (inputs.traced_sky().diffuse && !settings.has_shader()).into(),
        turns: f32 = settings.environment_rotation as f32 / 360.0,
        bands: u32 = settings.environment_bands,
        specular_fit: u32 = settings.environment_specular as u32,
    }
}
