//! Records what each lamp gives one pixel.

use super::shading;
use crate::render::prelude::*;
use crate::trace::LampLight;

gpu_struct! {
    /// [`LampLight`] explains the fields.
    pub struct LampTerms {
        irradiance: Vec3,
        cosine: f32,
        diffuse: Vec3,
        visibility: f32,
        specular: Vec3,
        number: u32,
    }
}

/// `own` has the probe.
pub fn record(commands: &mut Commands, inputs: &FrameInputs, own: &[(&str, Resource)]) -> wgpu::Buffer {
    let entries = 1 + inputs.scene.data.lit_lamps(&inputs.settings).count() as u32;
    let log = commands.gpu.storage("lamp log", u64::from(entries) * LampTerms::SHADER_SIZE.get());
    if entries > 1 {
        let kernel = shading::kernel(commands, inputs, "lights/lamps/probe", "record_lamps");
        commands.dispatch(&kernel, [entries], &[own, &[("lamp_log", (&log).into())]].concat());
    }
    log
}

/// The sun's share of the direct light if there are lamps, and those that reach the pixel but for their shadows,
/// the brightest first.
pub fn interpret(inputs: &FrameInputs, log: &[u8]) -> (Option<Vec3>, Vec<LampLight>) {
    let mut records: Vec<LampTerms> = decode(log);
    let sun = records.pop().filter(|_| !records.is_empty()).map(|sun| sun.diffuse + sun.specular);
    let lamps = inputs.scene.data.lit_lamps(&inputs.settings).zip(records).map(|((number, lamp), terms)| LampLight {
        number,
        label: lamp.label(number),
        irradiance: terms.irradiance,
        cosine: (!lamp.is_area()).then_some(terms.cosine),
        visibility: terms.visibility,
        direct: terms.diffuse + terms.specular,
    });
    let mut lamps: Vec<_> = lamps.filter(|it| it.irradiance.max_element() > 0.0 && it.cosine != Some(0.0)).collect();
    lamps.sort_by(|a, b| b.direct.element_sum().total_cmp(&a.direct.element_sum()));
    (sun, lamps)
}
