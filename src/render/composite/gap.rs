//! Sums the difference between the final picture and the path-traced one, by its causes.

use crate::render::core::probe::Probe;
use crate::render::prelude::*;
use crate::trace::{Gap, PixelGap};

gpu_struct! {
    pub struct GapRow {
        /// The picture's light minus the true one: of the direct light, the sky, the bounce, and further bounces.
        parts: Vec4,
        truth: Vec3,
        picture: f32,
        pixels: f32,
    }
}

/// Gives None if the camera sees nothing.
pub fn measure(mut commands: Commands, inputs: &FrameInputs) -> Readback<Option<Gap>> {
    let (gpu, height) = (commands.gpu, inputs.size.height);
    let rows = gpu.storage("gap rows", GapRow::SHADER_SIZE.get() * u64::from(height));
    let kernel = gpu.kernel("composite/gap_pass", "main", &super::overrides(&inputs.settings));
    commands.dispatch(&kernel, [height], &[("gap_rows", (&rows).into())]);
    Readback::of_buffers(commands, &[&rows], |bytes| gap_of(&decode::<Vec<GapRow>>(bytes)))
}

/// The same for one pixel, against the paths that have been traced from it.
pub fn of_pixel(
    mut commands: Commands,
    inputs: &FrameInputs,
    pixel: Pixel,
    paths: wgpu::Buffer,
) -> Readback<Option<PixelGap>> {
    let gpu = commands.gpu;
    let row = gpu.storage("gap row", GapRow::SHADER_SIZE.get());
    let kernel = gpu.kernel("composite/gap_pass", "of_pixel", &super::overrides(&inputs.settings));
    commands.dispatch(
        &kernel,
        [1],
        &[Probe::of(pixel).bind(gpu), ("gap_rows", (&row).into()), ("pixel_paths", paths.into())],
    );
    Readback::of_buffers(commands, &[&row], |bytes| {
        let row: GapRow = decode(bytes);
        Some(PixelGap { path_traced: row.truth, gap: gap_of(&[row])? })
    })
}

fn gap_of(rows: &[GapRow]) -> Option<Gap> {
    let sum = |field: &dyn Fn(&GapRow) -> f32| rows.iter().map(|row| f64::from(field(row))).sum::<f64>();
    let pixels = Some(sum(&|row| row.pixels)).filter(|&pixels| pixels > 0.0)?;
    let (picture_light, true_light) =
        (sum(&|row| row.picture) / pixels, sum(&|row| row.truth.element_sum() / 3.0) / pixels);
    let [shadows, sky, march, further] = [0, 1, 2, 3].map(|part| sum(&|row| row.parts[part]) / pixels);
    let other = picture_light - true_light - (shadows + sky + march + further);
    Some(Gap { picture_light, true_light, causes: [march, further, shadows, sky, other] })
}
