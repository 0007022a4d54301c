//! Sums the difference between the final picture and the path-traced one, by its causes.

use crate::render::prelude::*;
use crate::trace::Gap;

gpu_struct! {
    pub struct GapRow {
        /// The picture's light minus the true one: of the direct light, the sky, the bounce, and further bounces.
        parts: Vec4,
        picture: f32,
        truth: f32,
        pixels: f32,
    }
}

/// Gives None if the camera sees nothing.
pub fn measure(mut commands: Commands, inputs: &FrameInputs) -> Readback<Option<Gap>> {
    let (gpu, height) = (commands.gpu, inputs.size.height);
    let rows = gpu.storage("gap rows", GapRow::SHADER_SIZE.get() * u64::from(height));
    let kernel = gpu.kernel("composite/gap_pass", "main", &super::overrides(&inputs.settings));
    commands.dispatch(&kernel, [height], &[("gap_rows", (&rows).into())]);
    Readback::of_buffers(commands, &[&rows], |bytes| {
        let rows: Vec<GapRow> = decode(bytes);
        let sum = |field: &dyn Fn(&GapRow) -> f32| rows.iter().map(|row| f64::from(field(row))).sum::<f64>();
        let pixels = Some(sum(&|row| row.pixels)).filter(|&pixels| pixels > 0.0)?;
        let (picture_light, true_light) = (sum(&|row| row.picture) / pixels, sum(&|row| row.truth) / pixels);
        let [shadows, sky, march, further] = [0, 1, 2, 3].map(|part| sum(&|row| row.parts[part]) / pixels);
        let other = picture_light - true_light - (shadows + sky + march + further);
        Some(Gap { picture_light, true_light, causes: [march, further, shadows, sky, other] })
    })
}
