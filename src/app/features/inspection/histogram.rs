//! How many pixels have each value. Counts go by powers of ten, or one flat colour would hide all else.

use egui_plot::{AxisHints, FilledArea, GridMark, Line, LineStyle, VLine};

use crate::app::prelude::*;
use crate::app::ui::plots;
use crate::engine::Statistics;
use crate::render::Channels;

/// Empty bins lie this far below a bin of one pixel.
const FLOOR: f64 = -0.4;

pub fn show(ui: &mut Ui, statistics: &Statistics, parts: Channels, channel: Option<u8>, ends: [f32; 2], unit: &str) {
    let ([low, high], palette) = (statistics.span(), ui.palette());
    let tallest = statistics.histogram.iter().flatten().max().map_or(1.0, |&count| f64::from(count).max(10.0));
    let margin = 0.04 * (high - low);
    let count = |mark: GridMark| match mark.value as u32 {
        power @ 0..3 => 10_u32.pow(power).to_string(),
        power @ 3..6 => format!("{}k", 10_u32.pow(power - 3)),
        power => format!("{}M", 10_u32.pow(power.min(9) - 6)),
    };
    let plot = plots::fixed(ui, "histogram", [low - margin, high + margin], [FLOOR, tallest.log10() + 0.3])
        .height(138.0)
        .allow_scroll(false)
        .custom_x_axes(vec![plots::axis(AxisHints::new_x(), unit, plots::decimal)])
        .custom_y_axes(vec![plots::axis(AxisHints::new_y(), &tr!("pixels"), count).min_thickness(28.0)])
        .x_grid_spacer(|input| plots::ticks(input, 3.0))
        .y_grid_spacer(|input| {
            let step_size = (input.bounds.1 / 4.0).ceil().max(1.0);
            plots::multiples(input, step_size)
        });
    let colours: &[Color32] =
        if parts == Channels::Scalar { &[palette.text] } else { &[theme::VERMILION, theme::GREEN, palette.surface] };
    let shown = plot.show(ui, |plot| {
        let curves = (0..).zip(statistics.histogram.iter().zip(colours));
        for (_, (bins, &colour)) in
            curves.filter(|(part, _)| parts == Channels::Scalar || channel.is_none_or(|channel| channel == *part))
        {
            let edge = |index: usize| low + (high - low) * index as f64 / bins.len() as f64;
            let xs: Vec<_> = (0..bins.len()).flat_map(|bin| [edge(bin), edge(bin + 1)]).collect();
            let heights: Vec<_> = bins.iter().flat_map(|&count| [f64::from(count).log10().max(FLOOR); 2]).collect();
            plot.add(FilledArea::new("", &xs, &vec![FLOOR; xs.len()], &heights).fill_color(colour.gamma_multiply(0.2)));
            let outline: Vec<_> = xs.into_iter().zip(heights).map(<[f64; 2]>::from).collect();
            plot.line(Line::new("", outline).allow_band(false).color(colour).width(1.0));
        }
        ends.iter()
            .for_each(|&end| plot.vline(VLine::new("", end).color(palette.muted).style(LineStyle::dashed_dense())));
    });
    shown.response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, tr!("Histogram")));
    shown.response.on_hover_text(tr!("The dashed lines are the ends of the colours' range."));
}
