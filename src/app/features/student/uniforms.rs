//! The controls that give values to a shader's own uniforms.

use egui::TextEdit;

use crate::app::features::settings::SettingsAction;
use crate::app::prelude::*;
use crate::app::ui::widgets::{named, unmarked};
use crate::glsl::supply::Extra;
use crate::settings::{UniformValue, Uniforms};

/// A uniform that has a value gets a row even if the shader does not compile, since that value may be the reason.
pub fn show(ui: &mut Ui, extras: &[Extra], given: &Uniforms, actions: &mut impl Emit<SettingsAction>) {
    let others = given.names().filter(|&name| extras.iter().all(|extra| extra.name != name));
    let others = others.map(|name| Extra { name: name.into(), kind: String::new(), choices: Vec::new(), guess: None });
    let rows: Vec<_> = extras.iter().cloned().chain(others).collect();
    if rows.is_empty() {
        return;
    }
    ui.separator();
    heading(ui, tr!("Your own uniforms"));
    hint(ui, &tr!("Type a number or a list such as 1, 0, 0, or choose one of Bounce Lab's inputs."));
    for extra in &rows {
        if let Some(value) = ui.push_id(&extra.name, |ui| row(ui, extra, given.get(&extra.name))).inner {
            actions
                .emit(SettingsAction::Set(Key::Uniforms, given.clone().with(&extra.name, value).assignments().into()));
        }
    }
}

/// Gives the new value, or `Some(None)` to take it away. Each change compiles the shader again, so it waits for Enter.
fn row(ui: &mut Ui, extra: &Extra, value: Option<&UniformValue>) -> Option<Option<UniformValue>> {
    let label = ui.add(egui::Label::new(format!("{} {}", extra.kind, extra.name).trim()).truncate());
    let id = ui.scope_id().with("draft");
    let saved = value.map_or(String::new(), ToString::to_string);
    let mut edited = None;
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or(saved.clone());
    let parse = |text: &str| (!text.trim().is_empty()).then(|| text.parse::<UniformValue>()).transpose();
    let field = ui.horizontal(|ui| {
        let unset = extra.guess.map_or_else(|| tr!("not supplied"), Into::into);
        let width = ui.available_width() - if extra.choices.is_empty() { 8.0 } else { 72.0 };
        let field = ui
            .add(TextEdit::singleline(&mut text).hint_text(unset).desired_width(width.max(20.0)))
            .labelled_by(label.id);
        if !extra.choices.is_empty() {
            let menu = ui.menu_button(tr!("Input"), |ui| {
                for &choice in &extra.choices {
                    if ui.selectable_label(saved == choice, choice).clicked() {
                        edited = Some(Some(UniformValue::Input(choice.into())));
                    }
                }
            });
            named(menu.response, &tr!("Choose an input for %{name}", name = extra.name));
        }
        field
    });
    let (field, parsed) = (field.inner, parse(&text));
    if edited.is_none() && (field.has_focus() || parsed.is_err()) {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    match parsed {
        Ok(typed) if field.lost_focus() && text != saved => edited = edited.or(Some(typed)),
        Err(error) if !field.has_focus() => {
            ui.label(RichText::new(unmarked(&error.to_string())).color(ui.palette().legible(theme::VERMILION)));
        }
        _ => {}
    }
    edited
}
