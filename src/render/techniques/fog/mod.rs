//! Distance fog, in the three modes of fixed-function OpenGL. `fog.mode` turns it on. It has no pass of its own:
//! the final picture's shader applies it.

use crate::render::prelude::*;

pub const TECHNIQUE: Technique = Technique {
    automatic_value: |key, inputs| match key {
        Key::FogDensity => Some(automatic_density(inputs)),
        Key::FogEnd => Some(automatic_end(inputs)),
        _ => None,
    },
    uniforms: &[FrameField::of::<FogUniform>("fog")],
    cases: &[Case::new("Fog", "final", Expected::Formula(|point| point.direct() * (-0.2 * point.depth).exp()), 0.01)
        .with(&[
            (Key::PassesIndirect, "false"),
            (Key::FogMode, "exp"),
            (Key::FogDensity, "0.2"),
            (Key::FogColor, "0"),
        ])],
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
