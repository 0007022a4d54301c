//! What every technique builds on: the camera, the GBuffer, materials, and batches of rays.

pub mod batch;
pub mod gbuffer;
pub mod grid;
pub mod probe;
pub mod uniforms;
mod views;

use strum::VariantNames;

use super::reference;
use super::scene::material::MeshMaterial;
use super::technique::Technique;
use crate::render::technique::FrameField;
use crate::settings::{Key, Model, Settings};
use crate::trace::{Finding, Purpose};

pub const TECHNIQUE: Technique = Technique {
    views: views::VIEWS,
    declare: |declarations| {
        reference::declare(declarations);
        declarations
            .structure::<MeshMaterial>()
            .structure::<batch::RayBatch>()
            .structure::<probe::Probe>()
            .structure::<probe::StepRecord>()
            .variants("FINDING", Finding::VARIANTS)
            .variants("PURPOSE", Purpose::VARIANTS)
            .constant("DRAWN_OPACITY", crate::scene::DRAWN_OPACITY)
            .constant("INFINITELY_FAR", format!("{:e}", uniforms::INFINITELY_FAR))
            .constant("EVERY_MATERIAL", format!("{}u", uniforms::EVERY_MATERIAL));
    },
    automatic_value: |key, inputs| (key == Key::CameraNear).then(|| uniforms::automatic_near(inputs)),
    warm_up: |settings| vec![Settings { shading_model: Model::CookTorrance, ..settings.clone() }],
    uniforms: &[
        FrameField::of::<uniforms::CameraUniform>("camera"),
        FrameField::of::<uniforms::ShadingUniform>("shading"),
        FrameField::of::<uniforms::RaysUniform>("rays"),
        FrameField::of::<uniforms::MistakesUniform>("mistakes"),
    ],
    ..Technique::EMPTY
};
