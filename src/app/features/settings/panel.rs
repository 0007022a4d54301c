//! The settings, by group, with all but the basic ones folded away.

use egui::{CollapsingHeader, TextEdit};
use strum::VariantArray;

use super::{SettingsAction, SettingsFilter, row};
use crate::app::prelude::*;
use crate::app::ui::widgets::{has_words, symbol_button};
use crate::language::in_all_languages;
use crate::settings::{FURTHER_GROUPS, GROUPS, Group, Preset, SPECS, Shape, Spec, choice_name};

pub fn show(
    ui: &mut Ui,
    cx: &PanelContext,
    filter: &SettingsFilter,
    actions: &mut (impl Emit<SettingsAction> + Emit<SettingsFilter>),
) {
    let mut words = filter.0.clone();
    ui.horizontal(|ui| {
        let field = TextEdit::singleline(&mut words)
            .hint_text(tr!("Find a setting"))
            .desired_width(ui.available_width() - 36.0);
        ui.add(field).widget_info(|| WidgetInfo::labeled(egui::Role::TextInput, true, tr!("Find a setting")));
        if symbol_button(ui, "×", &tr!("Show all settings"), !filter.0.is_empty()).clicked() {
            words.clear();
        }
    });
    actions.emit_some((words != filter.0).then_some(SettingsFilter(words)));
    if !filter.0.trim().is_empty() {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| found(ui, cx, &filter.0, actions));
        return;
    }
    presets(ui, cx, actions);
    if cx.session.settings.has_shader() {
        hint(ui, &tr!("Your shader samples and marches in its own way. Sampling and March set ours, to compare with."));
    }
    ui.add_space(2.0);

    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().indent = 16.0;
        // Those from the bounce to the sun start open.
        let sun = GROUPS.iter().position(|(group, _)| *group == Group::Light).unwrap_or(0);
        GROUPS.iter().enumerate().for_each(|(place, titled)| group(ui, cx, titled, place <= sun, actions));
        ui.separator();
        CollapsingHeader::new(RichText::new(tr!("Beyond the homework")).heading().size(13.0))
            .id_salt("further")
            .show_unindented(ui, |ui| {
                FURTHER_GROUPS.iter().for_each(|titled| group(ui, cx, titled, true, actions));
            });
    });
}

/// Each setting that has a control, with the title of its group.
pub fn titled() -> impl Iterator<Item = (&'static str, &'static Spec)> {
    let of_group = |&(group, title): &(Group, &'static str)| {
        SPECS.iter().filter(move |spec| spec.key.is_in(group)).map(move |spec| (title, spec))
    };
    let has_its_own_panel =
        |spec: &Spec| matches!(spec.shape, Shape::Lamps | Shape::Names | Shape::Variable | Shape::Uniforms);
    GROUPS.iter().chain(FURTHER_GROUPS).flat_map(of_group).filter(move |(_, spec)| !has_its_own_panel(spec))
}

fn found(ui: &mut Ui, cx: &PanelContext, query: &str, actions: &mut impl Emit<SettingsAction>) {
    let text_of = |title: &str, spec: &Spec| {
        let choices = spec.words().iter().flat_map(|&word| [word, choice_name(spec.key, word).unwrap_or_default()]);
        let names = [title, spec.label, spec.key.name()].into_iter().chain(choices);
        names.flat_map(in_all_languages).collect::<Vec<_>>().join(" ")
    };
    let found: Vec<_> = titled().filter(|(title, spec)| has_words(&text_of(title, spec), query)).collect();
    if found.is_empty() {
        return hint(ui, &tr!("No setting has such a name."));
    }
    let baseline = cx.scene().own_settings();
    for specs in found.chunk_by(|a, b| a.0 == b.0) {
        ui.separator();
        heading(ui, tr!(specs[0].0));
        for (_, spec) in specs {
            row::show(ui, cx, spec, &baseline, actions);
            if !(spec.applies)(&cx.session.settings) {
                ui.label(RichText::new(tr!("The present choices do not use it.")).small().weak());
            }
        }
    }
}

fn group(
    ui: &mut Ui,
    cx: &PanelContext,
    &(group, title): &(Group, &str),
    starts_open: bool,
    actions: &mut impl Emit<SettingsAction>,
) {
    let (settings, baseline) = (&cx.session.settings, cx.scene().own_settings());
    let in_use = SPECS.iter().filter(|spec| spec.key.is_in(group) && (spec.applies)(settings));
    let (basic, more): (Vec<_>, Vec<_>) = in_use.partition(|spec| spec.basic);
    if (basic.is_empty() && more.is_empty()) || (group == Group::March && !settings.marches()) {
        return;
    }
    let mut rows = |ui: &mut Ui, specs: &[&'static Spec]| {
        specs.iter().for_each(|spec| row::show(ui, cx, spec, &baseline, actions))
    };
    ui.separator();
    CollapsingHeader::new(RichText::new(tr!(title)).heading().size(13.0))
        .id_salt(title)
        .default_open(starts_open)
        .show_unindented(ui, |ui| {
            rows(ui, &basic);
            if !more.is_empty() {
                let changed = more.iter().filter(|spec| (spec.get)(settings) != (spec.get)(&baseline)).count();
                let label = if changed == 0 { tr!("More") } else { tr!("More (%{changed} changed)", changed) };
                CollapsingHeader::new(RichText::new(label).weak())
                    .id_salt(group)
                    .show_unindented(ui, |ui| rows(ui, &more));
            }
        });
}

fn presets(ui: &mut Ui, cx: &PanelContext, actions: &mut impl Emit<SettingsAction>) {
    ui.horizontal(|ui| {
        ui.label(tr!("Preset"));
        ui.add_space(8.0);
        for &preset in Preset::VARIANTS {
            let help =
                clap::ValueEnum::to_possible_value(&preset).and_then(|value| value.get_help().map(ToString::to_string));
            let button = Button::new(tr!(&format!("{preset:?}"))).selected(preset.matches(&cx.session.settings));
            if ui.add(button).on_hover_text(tr!(&help.unwrap_or_default())).clicked() {
                actions.emit(SettingsAction::ApplyPreset(preset));
            }
        }
    });
}
