//! Distance fog, in the three modes of fixed-function OpenGL. `fog.mode` turns it on. It has no pass of its own:
//! the final picture's shader applies it.

use glam::Vec3;

use crate::gpu::uniform;
use crate::render::inputs::FrameInputs;
use crate::render::technique::Technique;

pub const TECHNIQUE: Technique = Technique {
    automatic_length: |key, inputs| match key {
        "fog.density" => Some(automatic_density(inputs)),
        "fog.end" => Some(automatic_end(inputs)),
        _ => None,
    },
    ..Technique::EMPTY
};

fn automatic_density(inputs: &FrameInputs) -> f64 {
    inputs.scene.data.subject_size().recip()
}

fn automatic_end(inputs: &FrameInputs) -> f64 {
    1.5 * inputs.scene.data.subject_size()
}

uniform! {
    FogUniform (inputs: &FrameInputs) {
        let settings = &inputs.settings;
    } {
        mode: u32 = settings.fog_mode as u32,
        density: f32 = settings.fog_density.unwrap_or(automatic_density(inputs)) as f32,
        start: f32 = settings.fog_start as f32,
        end: f32 = settings.fog_end.or(automatic_end(inputs)) as f32,
        colour: Vec3 = settings.fog_color.as_vec3(),
    }
}
