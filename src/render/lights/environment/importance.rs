//! The table that directions toward the bright parts of the sky are drawn from.

use std::f64::consts::PI;

use image::Rgb32FImage;

use crate::settings::Size;

/// Some rays must be left for the rest of the sky.
const MAX_SHARE: f64 = 0.6;

/// `shaders/lights/environment/sky_sampling.wgsl` explains the table.
pub struct Importance {
    pub size: Size,
    pub table: Vec<f32>,
    /// The share of the rays that are drawn from the table.
    pub share: f32,
}

impl Importance {
    pub fn of(map: &Rgb32FImage) -> Self {
        let (width, height) = map.dimensions();
        let brightness = |x: u32, y: u32| f64::from(map.get_pixel(x % width, y.min(height - 1)).0.iter().sum::<f32>());
        let area = |y: u32| (PI * (f64::from(y) + 0.5) / f64::from(height)).sin();
        let integral = |of: &dyn Fn(u32, u32) -> f64| -> f64 {
            (0..width * height).map(|cell| of(cell % width, cell / width) * area(cell / width)).sum()
        };
        let whole = integral(&brightness);
        let mean = whole / integral(&|_, _| 1.0);
        let excess = |x, y| (brightness(x, y) - 1.001 * mean).max(0.0);
        // A lookup blends neighbouring texels, so a sun spills into the cells around it.
        let spill = |x: u32, y: u32| {
            (0..9).map(|cell| excess(x + width + cell % 3 - 1, (y + cell / 3).saturating_sub(1))).fold(0.0, f64::max)
        };
        let rows: Vec<_> =
            (0..height).map(|y| running_sum((0..width).map(|x| excess(x, y) + 0.1 * spill(x, y)))).collect();
        let (_, of_rows) = running_sum((0..).zip(&rows).map(|(y, (sum, _))| sum * area(y)));
        let table =
            rows.into_iter().zip(of_rows).flat_map(|((_, cells), row)| cells.into_iter().chain([row])).collect();
        let share = (integral(&excess) / whole.max(1e-300)).min(MAX_SHARE) as f32;
        Self { size: Size::new(width + 1, height), table, share }
    }
}

/// The weights' total, and their running sum as a share of it.
fn running_sum(weights: impl Iterator<Item = f64>) -> (f64, Vec<f32>) {
    let mut total = 0.0;
    let sums: Vec<f64> = weights
        .map(|weight| {
            total += weight;
            total
        })
        .collect();
    (total, sums.iter().map(|sum| (sum / total.max(1e-300)) as f32).collect())
}
