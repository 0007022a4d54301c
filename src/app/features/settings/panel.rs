//! The settings, by group, with all but the basic ones folded away.

use egui::CollapsingHeader;
use strum::VariantArray;

use super::{SettingsAction, row};
use crate::app::prelude::*;
use crate::settings::{FURTHER_GROUPS, GROUPS, Group, Preset, SPECS, Spec};

pub fn show(ui: &mut Ui, cx: &PanelContext, actions: &mut impl Emit<SettingsAction>) {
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
