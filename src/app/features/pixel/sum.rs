//! The chosen pixel of the final picture as a sum, with its BRDF and its place in the fog.

use egui_plot::{AxisHints, Line, Points};

use strum::VariantArray;

use crate::app::features::settings::SettingsAction;
use crate::app::features::techniques::failure::{self, Actions};
use crate::app::prelude::*;
use crate::app::ui::plots;
use crate::app::ui::widgets::swatch;
use crate::settings::{Fog, LightPlan, Model, Term, TermStatus};
use crate::trace::PixelSum;

const PLOT_HEIGHT: f32 = 104.0;

pub fn show(ui: &mut Ui, cx: &PanelContext, actions: &mut impl Actions) {
    let (inputs, answer) =
        (cx.engine.inputs(), cx.queries.sum(cx.engine, cx.session.selection.pixel(cx.engine.inputs().size)));
    let Some(Some(sum)) = answer.as_deref() else {
        return hint(ui, &tr!("Click a surface to see each kind of light that adds up to its colour."));
    };
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.scope(|ui| terms(ui, sum, inputs.light_plan()));
        super::brdf::show(ui, sum, (ui.available_height() - 60.0).clamp(PLOT_HEIGHT, 1.5 * PLOT_HEIGHT));
        if inputs.settings.fog_mode != Fog::None {
            fog(ui, sum);
        }
        if inputs.settings.is_shiny() {
            ui.horizontal(|ui| {
                let number = sum.material;
                let roughness = format_number(sum.roughness);
                let metalness = format_number(sum.metalness);
                ui.label(
                    RichText::new(tr!(
                        "Material %{number}: r = %{roughness}, m = %{metalness}",
                        number,
                        roughness,
                        metalness
                    ))
                    .size(12.0)
                    .weak(),
                );
                let is_it = inputs.settings.shading_material == Some(number);
                let choose =
                    SettingsAction::Set(Key::ShadingMaterial, if is_it { "auto".into() } else { number.into() });
                button(
                    ui,
                    Button::new(tr!("Override it")).selected(is_it),
                    &tr!("Let the material sliders change this material alone"),
                    choose,
                    actions,
                );
            });
        }
        if inputs.settings.model() == Model::CookTorrance {
            failure::buttons(ui, cx, None, failure::MICROFACETS, actions);
        }
    });
}

fn terms(ui: &mut Ui, sum: &PixelSum, plan: LightPlan) {
    ui.spacing_mut().interact_size.y = 14.0;
    ui.style_mut().override_font_id = Some(FontId::proportional(12.0));
    let is_listed = |term| matches!(plan.status(term), TermStatus::Included | TermStatus::SwitchedOff);
    let rows = Term::VARIANTS.iter().zip(sum.terms).filter(|(term, _)| is_listed(**term));
    egui::Grid::new("terms").min_col_width(0.0).spacing([7.0, 2.0]).show(ui, |ui| {
        let signed = rows
            .enumerate()
            .map(|(index, (term, light))| (if index == 0 { "" } else { "+" }, RichText::new(term.label()), light));
        for (sign, title, light) in signed.chain([("=", RichText::new(tr!("Final")).strong(), sum.total())]) {
            ui.weak(sign);
            swatch(ui, light);
            ui.label(title);
            ui.add(egui::Label::new(format_vector(light)).selectable(true));
            ui.end_row();
        }
    });
}

fn fog(ui: &mut Ui, sum: &PixelSum) {
    let curve: Vec<_> = sum.fog.iter().map(|point| point.as_dvec2().to_array()).collect();
    let (palette, far) = (ui.palette(), curve.last().map_or(1.0, |point| point[0]));
    let plot = plots::fixed(ui, "fog", [0.0, far], [-0.05, 1.05])
        .height(PLOT_HEIGHT)
        .allow_scroll(false)
        .x_grid_spacer(|input| plots::ticks(input, 3.0))
        .y_grid_spacer(|input| plots::multiples(input, 0.5))
        .custom_x_axes(vec![plots::axis(AxisHints::new_x(), "", plots::decimal)])
        .custom_y_axes(vec![plots::axis(AxisHints::new_y(), "", plots::decimal).min_thickness(22.0)]);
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
