//! One setting's label, widget and reset button, made from its declaration.

use egui::{ComboBox, DragValue, Layout, Response};

use super::SettingsAction;
use crate::app::prelude::*;
use crate::app::ui::widgets::{choice_label, help_of};
use crate::settings::{Shape, Spec, Value};

const LABEL_WIDTH: f32 = 86.0;
const RESET_WIDTH: f32 = 20.0;
const SIZES: &[&str] = &["auto", "320x180", "640x360", "960x540", "1280x720", "1920x1080"];

pub fn show(
    ui: &mut Ui,
    cx: &PanelContext,
    spec: &'static Spec,
    baseline: &Settings,
    actions: &mut impl Emit<SettingsAction>,
) {
    let (value, default) = ((spec.get)(&cx.session.settings), (spec.get)(baseline));
    let is_vector = matches!(spec.shape, Shape::Point | Shape::Direction | Shape::Colour);
    let mut row = Row { spec, cx, value: &value, edited: None };
    let mut label = None;
    ui.horizontal(|ui| {
        // It can still be changed, since views other than the final picture follow it.
        if cx.engine.inputs().light_plan().why_idle(spec.key).is_some() {
            ui.multiply_opacity(0.55);
        }
        let room = ui.available_width() - RESET_WIDTH - ui.spacing().item_spacing.x;
        ui.allocate_ui_with_layout(vec2(room, 20.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(room);
            if spec.shape == Shape::Switch {
                return row.switch(ui);
            }
            let name = label.insert(ui.label(tr!(spec.label)).on_hover_ui(|ui| tooltip(ui, spec, cx)));
            if is_vector {
                ui.label(RichText::new(tr!(spec.unit)).small().weak());
            } else {
                ui.add_space((LABEL_WIDTH - name.rect.width()).max(0.0));
                row.scalar(ui).labelled_by(name.id).on_hover_ui(|ui| tooltip(ui, spec, cx));
            }
        });
        if value != default {
            let reset = ui.add(egui::Button::new("↺").frame(false));
            reset.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Button, true, tr!("Reset %{name}", name = tr!(spec.label)))
            });
            if reset
                .on_hover_text(tr!(
                    "Reset to %{default}",
                    default = default.as_str().map_or(default.to_string(), |word| choice_label(spec.key, word))
                ))
                .clicked()
            {
                row.edited = Some(default);
            }
        }
    });
    if let Some(label) = label.filter(|_| is_vector) {
        ui.horizontal(|ui| row.vector(ui, &label));
    }
    actions.emit_some(row.edited.map(|value| SettingsAction::Set(spec.key, value)));
}

fn tooltip(ui: &mut Ui, spec: &Spec, cx: &PanelContext) {
    ui.label(help_of(spec));
    if let Some(reason) = cx.engine.inputs().light_plan().why_idle(spec.key) {
        ui.strong(reason);
    }
    let unit = if spec.unit.is_empty() { String::new() } else { format!("  ·  {}", tr!(spec.unit)) };
    ui.label(RichText::new(format!("{}{unit}", spec.key)).small().weak());
}

struct Row<'a> {
    spec: &'static Spec,
    cx: &'a PanelContext<'a>,
    value: &'a Value,
    edited: Option<Value>,
}

impl Row<'_> {
    fn switch(&mut self, ui: &mut Ui) {
        let mut is_on = self.value.as_bool() == Some(true);
        if ui.checkbox(&mut is_on, tr!(self.spec.label)).on_hover_ui(|ui| tooltip(ui, self.spec, self.cx)).changed() {
            self.edited = Some(is_on.into());
        }
    }

    fn scalar(&mut self, ui: &mut Ui) -> Response {
        match self.spec.shape {
            Shape::Choice(words) | Shape::Source(words, _) => self.choice(ui, words),
            Shape::Size => self.choice(ui, SIZES),
            Shape::Optional if self.spec.range.1 == 1.0 => self.share(ui),
            _ => self.number(ui),
        }
    }

    fn choice(&mut self, ui: &mut Ui, words: &[&str]) -> Response {
        let current = self.value.as_str().unwrap_or_default().rsplit(['/', '\\']).next().unwrap_or_default();
        let combo = ComboBox::from_id_salt(self.spec.key)
            .selected_text(choice_label(self.spec.key, current))
            .width(ui.available_width())
            .truncate();
        let list = |ui: &mut Ui| {
            for &word in words {
                if ui.selectable_label(word == current, choice_label(self.spec.key, word)).on_hover_text(word).clicked()
                {
                    self.edited = Some(word.into());
                }
            }
        };
        combo.show_ui(ui, list).response
    }

    fn share(&mut self, ui: &mut Ui) -> Response {
        let set = self.value.as_float();
        let mut share = set.unwrap_or(0.5);
        ui.spacing_mut().slider_width = (ui.available_width() - 36.0).max(20.0);
        let response = ui
            .add(egui::Slider::new(&mut share, 0.0..=1.0).step_by(0.01).show_value(false).trailing_fill(set.is_some()));
        ui.label(set.map_or(RichText::new(tr!("auto")).weak(), |share| RichText::new(format_number(share))));
        if response.changed() && (response.dragged() || response.has_focus() || response.is_pointer_button_down_on()) {
            self.edited = Some(share.into());
        }
        response
    }

    fn number(&mut self, ui: &mut Ui) -> Response {
        let Spec { key, shape, unit, range: (low, high), .. } = *self.spec;
        let set = self.value.as_float().or(self.value.as_integer().map(|whole| whole as f64));
        let automatic = self.cx.engine.inputs().automatic_value(key);
        let mut number =
            set.or(automatic).unwrap_or(if shape == Shape::Index { 0.0 } else { self.cx.scene().subject_size() });
        let speed = match shape {
            Shape::Count | Shape::Index => 0.05 + 0.01 * number,
            _ if unit == "scene units" => 0.01 * number.abs().max(1e-5 * self.cx.scene().subject_size()),
            Shape::Optional => 0.01 * number.max(1e-3 * automatic.unwrap_or(1.0)),
            _ => (high - low) / 1000.0,
        };
        let suffix = match unit {
            _ if set.is_none() => String::new(),
            "scene units" => format!(" {}", tr!("units")),
            "°" | "" => unit.into(),
            _ => format!(" {}", tr!(unit)),
        };
        let text = |number: f64, _| match (set, automatic) {
            (Some(_), _) => format_number(number),
            (None, Some(_)) => format!("{} ({})", tr!("auto"), format_number(number)),
            (None, None) => tr!("auto"),
        };
        let field = DragValue::new(&mut number).range(low..=high).speed(speed).suffix(suffix).custom_formatter(text);
        let field = field.clamp_existing_to_range(false).update_while_editing(false).max_decimals(14);
        let response = ui.add_sized(ui.available_size(), field);
        if response.changed() {
            self.edited =
                Some(if matches!(shape, Shape::Count | Shape::Index) { number.round() } else { number }.into());
        }
        response
    }

    fn vector(&mut self, ui: &mut Ui, label: &Response) {
        let mut parts: Vec<f64> = self.value.as_array().into_iter().flatten().filter_map(Value::as_float).collect();
        let (names, speed) = match self.spec.shape {
            Shape::Colour => (["R ", "G ", "B "], 0.01 * parts.iter().copied().fold(0.1, f64::max)),
            Shape::Direction => (["x ", "y ", "z "], 0.005),
            _ => (["x ", "y ", "z "], 0.002 * self.cx.scene().subject_size()),
        };
        let gap = ui.spacing().item_spacing.x;
        let size = vec2((ui.available_width() - RESET_WIDTH - 3.0 * gap) / 3.0, 20.0);
        let mut changed = false;
        for (part, name) in parts.iter_mut().zip(names) {
            let field = DragValue::new(part).range(self.spec.range.0..=self.spec.range.1).speed(speed).prefix(name);
            let field = field
                .custom_formatter(|number, _| format_number(number))
                .update_while_editing(false)
                .max_decimals(14)
                .clip_text(true);
            changed |= ui
                .add_sized(size, field)
                .labelled_by(label.id)
                .on_hover_ui(|ui| tooltip(ui, self.spec, self.cx))
                .changed();
        }
        if changed {
            self.edited = Some(parts.into());
        }
    }
}
