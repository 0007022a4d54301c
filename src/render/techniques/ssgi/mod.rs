//! Screen-space global illumination (Sousa et al. 2011; McGuire and Mara 2014): each pixel marches rays through the
//! depth buffer, and takes the direct light of what they hit. `passes.indirect` turns it on, and `march.method`
//! chooses the march. It is most of a frame's cost.

pub mod audit;
pub mod custom;
pub mod gather;
pub mod probe;
pub mod pyramid;
pub mod recording;
mod section;
mod views;

use strum::{VariantArray, VariantNames};

use crate::gpu::uniform;
use crate::render::core::uniforms::INFINITELY_FAR;
use crate::render::custom_shader::ShaderFaults;
use crate::render::inputs::FrameInputs;
use crate::render::technique::Technique;
use crate::settings::{Length, MarchMethod, Miss, Preset, Sampling, Settings, TOP_PYRAMID_LEVEL};
use crate::trace::{Outcome, Verdict};
use pyramid::PyramidLayout;

/// The automatic thickness of the marches that visit every pixel; `docs/accuracy.md` has the figures.
const THICKNESS_IN_PIXELS: f32 = 0.5;
/// `linear` reads the depth buffer without the pyramid's allowance for slanted surfaces.
const LINEAR_THICKNESS_IN_PIXELS: f32 = 4.0;

pub const TECHNIQUE: Technique = Technique {
    views: views::VIEWS,
    declare: |declarations| {
        audit::declare(declarations);
        probe::declare(declarations);
        recording::declare(declarations);
        section::declare(declarations);
        declarations
            .structure::<ShaderFaults>()
            .variants("OUTCOME", <Outcome as VariantNames>::VARIANTS)
            .variants("VERDICT", <Verdict as VariantNames>::VARIANTS)
            .constant("TOP_LEVEL", format!("{TOP_PYRAMID_LEVEL}u"));
    },
    automatic_length: |key, inputs| match key {
        "march.step" => Some(automatic_step(inputs)),
        "march.thickness" if inputs.settings.march_method == MarchMethod::Linear => Some(step_length(inputs)),
        _ => None,
    },
    warm_up: |settings| {
        let with = |march_method, (indirect_miss, indirect_sampling)| Settings {
            march_method,
            indirect_miss,
            indirect_sampling,
            ..settings.clone()
        };
        let rays =
            [(Miss::Black, Sampling::Cosine), (Miss::Black, Sampling::Uniform), (Miss::Environment, Sampling::Cosine)];
        let marches =
            <MarchMethod as VariantArray>::VARIANTS.iter().flat_map(|&method| rays.map(|rays| with(method, rays)));
        marches.chain([Preset::Homework.patch().over(settings.clone())]).collect()
    },
};

fn automatic_step(inputs: &FrameInputs) -> f64 {
    inputs.size_in_sight() / 200.0
}

fn step_length(inputs: &FrameInputs) -> f64 {
    inputs.settings.march_step.or(automatic_step(inputs))
}

uniform! {
    MarchUniform (inputs: &FrameInputs) {
        let settings = &inputs.settings;
        let is_linear = settings.march_method == MarchMethod::Linear;
        let (least_thickness, thickness_in_pixels) = match settings.march_thickness {
            _ if !settings.march_thickness_test => (INFINITELY_FAR, 0.0),
            Length::Units(thickness) => (thickness, 0.0),
            Length::Auto if is_linear => (step_length(inputs), LINEAR_THICKNESS_IN_PIXELS),
            Length::Auto => (0.0, THICKNESS_IN_PIXELS),
        };
    } {
        #[shader(align(16))]
        pyramid: PyramidLayout = PyramidLayout::of(inputs.size),
        method: u32 = inputs.custom_shader().map_or(settings.march_method, |_| MarchMethod::Linear) as u32,
        is_custom: u32 = inputs.custom_shader().is_some().into(),
        step_length: f32 = step_length(inputs) as f32,
        step_limit: u32 = settings.march_steps,
        least_thickness: f32 = least_thickness as f32,
        thickness_in_pixels: f32 = thickness_in_pixels,
        tolerance: f32 = settings.march_tolerance as f32,
        background_depth: f32 = settings.march_background.or(INFINITELY_FAR) as f32,
        refine: u32 = settings.march_refine.into(),
        edge_test: u32 = settings.march_edge_test.into(),
        near_test: u32 = settings.march_near_test.into(),
        back_face_test: u32 = settings.march_back_face_test.into(),
        /// These two are for the `pyramid` and `cause` views.
        shown_level: u32 = settings.picture_pyramid_level,
        shown_verdict: u32 = Verdict::from(settings.picture_cause) as u32,
    }
}
