//! The view on show in numbers: its colours' range, the chosen pixel's value, and a region's statistics.

use egui::DragValue;
use glam::Vec3;

use super::action::InspectAction;
use super::context::ViewContext;
use super::{Fit, histogram};
use crate::app::prelude::*;
use crate::app::ui::legend;
use crate::app::ui::widgets::{grouped, sentence_case, swatch};
use crate::engine::Statistics;
use crate::render::{Channels, INVALID_VALUES, Source, Tone};
use crate::trace::{Crop, digits};

pub fn show(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<InspectAction>) {
    let (source, inputs) = (cx.source_on_show(), cx.engine.inputs());
    cx.pictures.need(source.needs());
    if let Err(reason) = inputs.can_meet(source.needs()) {
        return hint(ui, &sentence_case(&reason.to_string()));
    }
    let statistics = cx.queries.statistics("inspected", cx.engine, &source, cx.measured_crop());
    let ends = cx.inspection.tone(&source).ends(source.shown_as(), inputs, cx.queries.depths(cx.engine));
    let ends = [ends[0].min_element(), ends[1].max_element()];
    let parts = if source.first().parts == Channels::Scalar && source == Source::Live(source.first()) {
        Channels::Scalar
    } else {
        source.shown_as().parts
    };
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        colours(ui, cx, &source, ends, actions);
        ui.separator();
        value(ui, cx, &source, parts);
        ui.separator();
        region(ui, cx, actions);
        if let Some((statistics, _)) = &statistics {
            table(ui, statistics, parts);
            histogram::show(
                ui,
                statistics,
                parts,
                cx.inspection.tone(&source).channel,
                ends,
                &tr!(source.shown_as().unit),
            );
            invalid(ui, statistics);
        }
    });
}

fn colours(ui: &mut Ui, cx: &ViewContext, source: &Source, ends: [f32; 2], actions: &mut impl Emit<InspectAction>) {
    let view = source.shown_as();
    let inputs = cx.engine.inputs();
    let before = cx.inspection.tone(source);
    let mut tone = before;
    ui.horizontal(|ui| {
        heading(ui, cx.session.name_of(source));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            button(ui, Button::new(tr!("Reset")), &tr!("Reset the colours"), InspectAction::ResetTone, actions);
            button(
                ui,
                Button::new(tr!("Fit")),
                &tr!("Fit the colours to the values"),
                InspectAction::Fit(Fit::Range),
                actions,
            );
        });
    });
    egui::Grid::new("tone").num_columns(2).show(ui, |ui| {
        let (label, exposure) = (
            ui.label(tr!("Exposure")),
            if view.is_light() { cx.session.settings.picture_exposure as f32 } else { tone.stops },
        );
        let mut stops = exposure;
        ui.horizontal(|ui| {
            let field = DragValue::new(&mut stops)
                .speed(0.02)
                .range(-Tone::MAX_STOPS..=Tone::MAX_STOPS)
                .suffix(format!(" {}", tr!("stops")));
            if ui.add(field).labelled_by(label.id).changed() {
                actions.emit(InspectAction::Expose(stops - exposure));
            }
            if view.is_light() {
                button(
                    ui,
                    Button::new(tr!("Auto")),
                    &tr!("Expose automatically"),
                    InspectAction::Fit(Fit::Exposure),
                    actions,
                );
            }
        });
        ui.end_row();

        let (label, mut range) = (ui.label(tr!("Range")), ends);
        ui.horizontal(|ui| {
            for end in &mut range {
                let field = DragValue::new(end)
                    .speed(0.005 * (ends[1] - ends[0]))
                    .custom_formatter(|end, _| format_number(end));
                ui.add_sized([68.0, 20.0], field.max_decimals(12).update_while_editing(false)).labelled_by(label.id);
            }
        });
        if range != ends && range.iter().all(|end| end.is_finite()) {
            tone = tone.with_ends(view, inputs, range);
        }
        ui.end_row();

        if view.parts != Channels::Scalar {
            ui.label(tr!("Channel"));
            ui.horizontal(|ui| {
                ui.selectable_value(&mut tone.channel, None, tr!("all"));
                (0..)
                    .zip(view.parts.names())
                    .for_each(|(channel, name)| _ = ui.selectable_value(&mut tone.channel, Some(channel), *name));
            });
            ui.end_row();
        }
    });
    if view.is_signed() {
        ui.checkbox(&mut tone.marks_negatives, tr!("Mark negative values"));
    }
    actions.emit_some((tone != before).then_some(InspectAction::SetTone(tone)));
}

/// With as many digits as tell a 32-bit float from its neighbours.
fn value(ui: &mut Ui, cx: &ViewContext, source: &Source, parts: Channels) {
    let Some(pixel) = cx.chosen_in(source.first()) else {
        return hint(ui, &tr!("Click the picture to choose a pixel."));
    };
    let values = cx.queries.values("inspected", cx.engine, source, Crop::of(pixel));
    let value = values.as_ref().and_then(|values| values.at(pixel));
    let texts: Vec<_> =
        value.iter().flat_map(Vec3::to_array).take(parts.names().len()).map(|part| format!("{part:?}")).collect();
    ui.horizontal(|ui| {
        heading(ui, tr!("Value at %{pixel}", pixel));
        if let Some(value) = value {
            swatch(ui, if parts == Channels::Colour { value } else { shade(cx, source, value) });
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if ui.button(tr!("Copy")).clicked() {
                    ui.copy_text(texts.join(", "));
                }
            });
        }
    });
    if values.is_some() && value.is_none() {
        ui.weak(tr!("Background"));
    }
    ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (14.0, 1.0);
        for (name, text) in parts.names().iter().zip(texts) {
            ui.horizontal(|ui| {
                ui.label(RichText::new(*name).monospace().weak());
                ui.add(egui::Label::new(RichText::new(text).monospace()).selectable(true));
            });
        }
    });
}

/// Where a value that is no colour lies in the range, as a linear colour.
fn shade(cx: &ViewContext, source: &Source, value: Vec3) -> Vec3 {
    let [low, high] =
        cx.inspection.tone(source).ends(source.shown_as(), cx.engine.inputs(), cx.queries.depths(cx.engine));
    source.shown_as().roughly_shown((value - low) / (high - low), cx.engine.inputs()).powf(2.2)
}

fn region(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<InspectAction>) {
    let region = cx.inspection.region(cx.session.view, cx.session.view.size(cx.engine.inputs()));
    ui.horizontal(|ui| match region {
        Some(Crop { corner, size }) => {
            heading(ui, tr!("%{size} from %{corner}", size, corner));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                button(
                    ui,
                    Button::new(tr!("Clear")),
                    &tr!("Measure the whole picture"),
                    InspectAction::SetRegion(None),
                    actions,
                );
            });
        }
        None => {
            heading(ui, tr!("Whole picture"));
            ui.label(RichText::new(tr!("Ctrl-drag for a region")).small().weak());
        }
    });
}

fn table(ui: &mut Ui, statistics: &Statistics, parts: Channels) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.0));
        egui::Grid::new("statistics").spacing([8.0, 2.0]).min_col_width(50.0).show(ui, |ui| {
            for (name, value) in
                [(tr!("Minimum"), statistics.least), (tr!("Mean"), statistics.mean), (tr!("Maximum"), statistics.most)]
            {
                ui.weak(name);
                (0..parts.names().len())
                    .for_each(|part| _ = ui.add(egui::Label::new(digits(value[part], 4)).selectable(true)));
                ui.end_row();
            }
        });
    });
}

fn invalid(ui: &mut Ui, statistics: &Statistics) {
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(11.0));
        ui.spacing_mut().item_spacing.x = 4.0;
        for ((name, colour), count) in INVALID_VALUES.into_iter().zip(statistics.invalid) {
            legend::swatch(ui, theme::rgb(colour), format!("{} {}", grouped(count), tr!(name)));
        }
    });
}
