//! How much light the fog lets through, against depth.

use egui_plot::{AxisHints, Line, Points};

use crate::app::prelude::*;
use crate::app::ui::plots;
use crate::trace::PixelSum;

const PLOT_HEIGHT: f32 = 140.0;

pub fn plot(ui: &mut Ui, sum: &PixelSum) {
    let curve: Vec<_> = sum.fog.iter().map(|point| point.as_dvec2().to_array()).collect();
    let (palette, far) = (ui.palette(), curve.last().map_or(1.0, |point| point[0]));
    let plot = plots::fixed(ui, "fog", [0.0, far], [-0.05, 1.05])
        .height(PLOT_HEIGHT)
        .allow_scroll(false)
        .x_grid_spacer(|input| plots::ticks(input, 3.0))
        .y_grid_spacer(|input| plots::multiples(input, 0.5))
        .custom_x_axes(vec![plots::axis(AxisHints::new_x(), &tr!("depth"), plots::decimal)])
        .custom_y_axes(vec![plots::axis(AxisHints::new_y(), "T", plots::decimal).min_thickness(22.0)]);
    let shown = plot.show(ui, |plot| {
        plot.line(Line::new("", curve).allow_band(false).color(palette.surface).width(1.5));
        plot.points(
            Points::new("", vec![[sum.depth, sum.fog_factor].map(f64::from)]).color(palette.strong).radius(3.5),
        );
    });
    let words = tr!("fog lets %{share} through", share = crate::trace::percent(sum.fog_factor.into()));
    ui.painter().text(
        shown.transform.frame().left_bottom() + vec2(4.0, -6.0),
        Align2::LEFT_BOTTOM,
        &words,
        FontId::proportional(11.0),
        palette.muted,
    );
    shown.response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, &words));
    shown.response.on_hover_text(tr!("The share of a surface's light that gets through, against its depth."));
}
