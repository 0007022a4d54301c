//! A setting among a lesson's words or on a slide, with all of its choices in sight.

use egui::Slider;

use super::{SettingsAction, row};
use crate::app::prelude::*;
use crate::app::ui::widgets::{card, choice_label, help_of};
use crate::settings::{Shape, Spec};

/// The ends of a slider that has the `prepared` value well inside it.
pub fn range_around(spec: &Spec, prepared: &Settings, cx: &PanelContext) -> Option<[f64; 2]> {
    let ((low, high), set) = (spec.range, (spec.get)(prepared).try_into::<f64>().ok());
    let middle = set.or(cx.engine.inputs().automatic_value(spec.key)).filter(|&value| value > 0.0).unwrap_or(1.0);
    match spec.shape {
        _ if high - low <= 200.0 => Some([low, high]),
        Shape::Length if set.is_none() => {
            Some([1e-3, 0.2].map(|share| (share * cx.scene().subject_size()).clamp(low, high)))
        }
        _ => Some([(middle / 10.0).clamp(low, high), (10.0 * middle).clamp(low, high)]),
    }
}

/// A number with a `range` is a slider. Otherwise it can be reset to the `baseline`.
pub fn show(
    ui: &mut Ui,
    cx: &PanelContext,
    spec: &'static Spec,
    range: Option<[f64; 2]>,
    baseline: &Settings,
    actions: &mut impl Emit<SettingsAction>,
) {
    let value = (spec.get)(&cx.session.settings);
    card(ui, ui.palette().line).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        match (spec.shape, range) {
            (Shape::Choice(words) | Shape::Source(words, _), _) => {
                ui.horizontal_wrapped(|ui| {
                    ui.label(tr!(spec.label)).on_hover_text(help_of(spec));
                    for &word in words {
                        let is_clicked = ui
                            .add(Button::new(choice_label(spec.key, word)).selected(value.as_str() == Some(word)))
                            .clicked();
                        actions.emit_some(is_clicked.then(|| SettingsAction::Set(spec.key, word.into())));
                    }
                });
            }
            (Shape::Count | Shape::Number | Shape::Length | Shape::Optional, Some([low, high])) => {
                ui.horizontal(|ui| {
                    let label = ui.label(tr!(spec.label)).on_hover_text(help_of(spec));
                    let set: Option<f64> = value.try_into().ok();
                    let mut number = set.or(cx.engine.inputs().automatic_value(spec.key)).unwrap_or(low);
                    ui.spacing_mut().slider_width = (ui.available_width() - 56.0).max(20.0);
                    let slider = Slider::new(&mut number, low..=high)
                        .logarithmic(low > 0.0 && high >= 20.0 * low)
                        .show_value(false);
                    if ui
                        .add(slider.clamping(egui::SliderClamping::Edits).smart_aim(false))
                        .labelled_by(label.id)
                        .changed()
                    {
                        actions.emit(SettingsAction::Set(
                            spec.key,
                            if spec.shape == Shape::Count { number.round() } else { number }.into(),
                        ));
                    }
                    let degrees = if spec.unit == "°" { spec.unit } else { "" };
                    ui.strong(set.map_or(tr!("auto"), |value| format_number(value) + degrees));
                });
            }
            _ => row::show(ui, cx, spec, baseline, actions),
        }
    });
}
