//! Denoising the bounce: a Gaussian blur, a joint bilateral filter (Petschnigg et al. 2004), SVGF (Schied et al. 2017)
//! and a learned filter. `passes.denoise` turns it on, and `denoise.filter` chooses.

pub mod filter;
mod rae;
mod reproject;
mod views;

use strum::VariantArray;

use crate::gpu::uniform;
use crate::render::inputs::FrameInputs;
use crate::render::lights;
use crate::render::technique::Technique;
use crate::settings::{Denoiser, Settings};
pub use reproject::History;

pub const TECHNIQUE: Technique = Technique {
    views: views::VIEWS,
    declare: |declarations| {
        declarations
            .structure::<filter::AtrousIteration>()
            .structure::<reproject::PreviousFrame>()
            .structure::<rae::Convolution>();
    },
    warm_up: |settings| {
        Denoiser::VARIANTS.iter().map(|&denoise_filter| Settings { denoise_filter, ..settings.clone() }).collect()
    },
    ..Technique::EMPTY
};

uniform! {
    DenoiseUniform (inputs: &FrameInputs) {} {
        /// Brings the scene's light into the range of 16-bit floats.
        light_scale: f32 = (64.0 / lights::brightest_light(inputs)) as f32,
    }
}
