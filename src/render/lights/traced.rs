//! The chosen light's true visibility, from real shadow rays.

use crate::render::Needs;
use crate::render::core::batch::RayBatch;
use crate::render::core::gbuffer;
use crate::render::pass::LIGHTING;
use crate::render::prelude::*;

/// The shadow rays that each pixel casts.
pub const SHADOW_RAYS: u32 = 64;

pub static PASS: Pass = Pass::new(
    "shadow-rays",
    Work::Untimed(reset),
    &[
        Input::Output(&gbuffer::PASS),
        LIGHTING,
        Input::ChosenLamp,
        Input::Setting(Key::ShadowTwoSided),
        Input::Setting(Key::IndirectSequence),
    ],
)
.when(|inputs| inputs.tracing.is_ready())
.shown_by(Needs::SHADOW_RAYS);

fn reset(commands: &mut Commands, inputs: &FrameInputs) {
    commands.output_buffer("true_visibilities", 4 * u64::from(inputs.size.area()));
}

pub fn cast(commands: &mut Commands, inputs: &FrameInputs, batches: &[RayBatch]) {
    let kernel = commands.gpu.kernel("lights/traced_pass", "main", &[]);
    batches.iter().for_each(|batch| batch.dispatch(commands, &kernel, inputs.size.width, &[]));
}
