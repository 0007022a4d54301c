//! What all plots share.

use egui::{RichText, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Plot};

use super::theme::Themed;

/// A plot with fixed bounds and a few round grid lines. New bounds make it a new plot.
pub fn fixed<'a>(ui: &Ui, name: &str, [left, right]: [f64; 2], [low, high]: [f64; 2]) -> Plot<'a> {
    Plot::new((name, [left, right, low, high].map(f64::to_bits)))
        .default_x_bounds(left, right)
        .default_y_bounds(low, high)
        .x_grid_spacer(|input| ticks(input, 5.0))
        .y_grid_spacer(|input| ticks(input, 4.0))
        .grid_spacing(1.0..=2.0)
        .grid_color(ui.palette().line)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .show_x(false)
        .show_y(false)
}

/// An axis whose every grid line has a label.
pub fn axis<'a>(hints: AxisHints<'a>, title: &str, label: impl Fn(GridMark) -> String + 'a) -> AxisHints<'a> {
    hints.label(RichText::new(title).small().weak()).label_spacing(1.0..=2.0).formatter(move |mark, _| label(mark))
}

/// Formats a mark with as many decimals as tell it from the next.
pub fn decimal(mark: GridMark) -> String {
    let decimals = (-mark.step_size.log10() - 1e-6).ceil().clamp(0.0, 9.0) as usize;
    format!("{:.decimals$}", mark.value + 0.0)
}

/// Grid lines at whole multiples of `step_size`. The plot would label those outside its bounds too.
pub fn multiples(GridInput { bounds: (low, high), .. }: GridInput, step_size: f64) -> Vec<GridMark> {
    let values = (0..24).map(|index| ((low / step_size).ceil() + f64::from(index)) * step_size);
    values.take_while(|value| *value <= high && step_size > 0.0).map(|value| GridMark { value, step_size }).collect()
}

/// About `count` grid lines, at multiples of 1, 2 or 5.
pub fn ticks(input: GridInput, count: f64) -> Vec<GridMark> {
    let rough = (input.bounds.1 - input.bounds.0) / count;
    let decade = 10_f64.powf(rough.log10().floor());
    let step_size = decade * [1.0, 2.0, 5.0].into_iter().find(|step| step * decade >= 0.7 * rough).unwrap_or(10.0);
    multiples(input, step_size)
}
