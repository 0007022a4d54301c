//! Point, spot and area lamps, with shadow maps, LTC (Heitz et al. 2016) and tiled shading. A scene brings them, and
//! `lamps.list` adds more. A pixel pays only for the lamps in its tile, and a scene without any pays nothing.

mod layout;
pub mod probe;
pub mod shading;
pub mod shadow_maps;
pub mod tiles;
pub mod traced_shadows;
mod views;

use glam::{DVec3, dvec3};

use crate::render::prelude::*;
use crate::settings::{LampEntry, LampKind, Length, Model, ShadowFilter};
pub use layout::{LampShadow, MAX_SHADOWS, MAX_SOFT_SHADOWS};

pub const TECHNIQUE: Technique = Technique {
    views: views::VIEWS,
    declare: |declarations| {
        declarations
            .structure::<layout::GpuLamp>()
            .structure::<shadow_maps::LampPass>()
            .structure::<probe::LampTerms>()
            .constant("LAMP_TILE", format!("{}u", tiles::TILE));
    },
    warm_up: |settings| {
        let lamp =
            LampEntry { kind: Some(LampKind::Area), position: Some(dvec3(0.0, 1.0, 0.0)), ..LampEntry::default() };
        let lit = Settings { lamps_list: vec![lamp], light_radiance: DVec3::ZERO, ..settings.clone() };
        let crowded = Settings { lamps_list: vec![lit.lamps_list[0].clone(); MAX_SOFT_SHADOWS + 1], ..lit.clone() };
        vec![Settings { shading_model: Model::CookTorrance, ..lit.clone() }, lit, crowded]
    },
    automatic_value: |key, inputs| (key == Key::LampsStrength).then_some(inputs.scene.data.automatic_strength),
    uniforms: &[FrameField::of::<LampsUniform>("lamps")],
    ..Technique::EMPTY
};

impl FrameInputs {
    pub fn has_lamps(&self) -> bool {
        self.scene.data.lit_lamps(&self.settings).next().is_some()
    }

    /// The chosen lamp's number, or None for the sun.
    pub fn chosen_lamp(&self) -> Option<usize> {
        self.scene.data.chosen_lamp(&self.settings)
    }
}

/// The irradiance of the brightest lamp, at an ordinary distance.
pub(super) fn typical_irradiance(FrameInputs { scene, settings, .. }: &FrameInputs) -> f64 {
    let each = scene.data.lit_lamps(settings).map(|(_, lamp)| lamp.typical_irradiance(scene.data.subject_size()));
    scene.data.lamp_strength(settings) * each.fold(0.0, f64::max)
}

uniform! {
    LampsUniform (inputs: &FrameInputs) {
        let settings = &inputs.settings; let chosen = inputs.chosen_lamp(); let shadows = inputs.lamp_shadows();
    } {
        /// How many lamps give light.
        count: u32 = shadows.len() as u32,
        /// The chosen lamp's index among those that give light, or below 0 for the sun.
        chosen: i32 = shadows.iter().position(|(number, _)| Some(*number) == chosen).map_or(-1, |index| index as i32),
        soft_count: i32 = shadows.iter().filter(|(_, shadow)| *shadow == LampShadow::Soft).count() as i32,
        cast_shadows: u32 = settings.passes_shadow.into(),
        /// The side of a shadow map's face, in texels.
        face_side: f32 = layout::face_side(settings) as f32,
        near: f32 = layout::near(inputs) as f32,
        kernel: i32 = if settings.shadow_filter == ShadowFilter::Hard { 1 } else { settings.shadow_kernel as i32 },
        bias: f32 = settings.shadow_bias.or(0.0) as f32,
        bias_in_texels: f32 = if settings.shadow_bias == Length::Auto { 0.5 } else { 0.0 },
        slope_bias: f32 = settings.shadow_slope_bias as f32,
        crease_clearance: f32 = settings.crease_clearance(),
        normal_offset: f32 = settings.shadow_normal_offset as f32,
    }
}
