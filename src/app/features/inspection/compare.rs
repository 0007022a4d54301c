//! The view on show against another, or against a pinned picture.

use egui::ComboBox;
use strum::VariantArray;

use super::Comparison;
use super::action::InspectAction;
use super::context::ViewContext;
use crate::app::prelude::*;
use crate::app::ui::widgets::{sentence_case, value_label};
use crate::render::{Pin, Second, Source, VIEWS};
use crate::state::Blend;

pub fn show(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<InspectAction>) {
    let comparison = cx.inspection.comparison.as_ref();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            chooser(ui, cx, comparison, actions);
            let help = tr!("Keep the picture as it is now, to compare it with what you change next");
            button(ui, Button::new(tr!("Pin this picture")), &help, InspectAction::Pin, actions);
            let help = tr!("Compare with an image file, such as a screenshot of your homework");
            button(ui, Button::new(tr!("Image…")), &help, InspectAction::AskForImage, actions);
            comparison.inspect(|comparison| blends(ui, comparison, actions));
        });
        match comparison {
            None => _ = ui.weak(tr!("Choose a second view, or pin the picture and then change a setting.")),
            Some(comparison) => {
                show_measures(ui, cx, comparison);
                if let Second::Pinned(pin) = &comparison.second
                    && pin.file.is_none()
                {
                    differences(ui, cx, pin);
                }
            }
        }
    });
}

fn chooser(ui: &mut Ui, cx: &ViewContext, comparison: Option<&Comparison>, actions: &mut impl Emit<InspectAction>) {
    let (session, chosen) = (cx.session, comparison.map(|comparison| comparison.second.clone()));
    let name = |second: &Option<Second>| {
        second.clone().map_or(tr!("nothing"), |second| session.name_of(&Source::Second(session.view, second)))
    };
    let label = ui.label(tr!("%{view} against", view = tr!(session.view.label)));
    let list = |ui: &mut Ui| {
        let seconds = cx
            .inspection
            .pin
            .clone()
            .map(Second::Pinned)
            .into_iter()
            .chain(VIEWS.iter().filter(|view| (view.applies)(&session.settings)).map(Second::View));
        for second in [None].into_iter().chain(seconds.map(Some)) {
            if ui.selectable_label(second == chosen, name(&second)).clicked() {
                actions.emit(InspectAction::CompareWith(second));
            }
        }
    };
    ComboBox::from_id_salt("against")
        .selected_text(name(&chosen))
        .width(130.0)
        .height(420.0)
        .show_ui(ui, list)
        .response
        .labelled_by(label.id);
}

fn blends(ui: &mut Ui, comparison: &Comparison, actions: &mut impl Emit<InspectAction>) {
    ui.add_space(12.0);
    for &blend in Blend::VARIANTS {
        let (label, help, action) = match blend {
            Blend::Wipe => (
                tr!("Wipe"),
                tr!("Side by side, either side of a line that can be dragged"),
                InspectAction::SetBlend(blend),
            ),
            Blend::Flip => (tr!("Flip"), tr!("Flip between the two"), InspectAction::Flip),
            Blend::Difference => (tr!("Difference"), tr!("The first minus the second"), InspectAction::SetBlend(blend)),
        };
        button(ui, Button::new(label).selected(comparison.blend == blend), &help, action, actions);
    }
}

fn show_measures(ui: &mut Ui, cx: &ViewContext, comparison: &Comparison) {
    let (session, inputs) = (cx.session, cx.engine.inputs());
    let display_targets = [Source::Live(session.view), Source::Second(session.view, comparison.second.clone())]
        .map(|source| cx.inspection.display_target(source, inputs));
    let needs = display_targets[0].source.needs() | display_targets[1].source.needs();
    cx.pictures.need(needs);
    if let Err(reason) = inputs.can_meet(needs) {
        ui.weak(sentence_case(&reason.to_string()));
        return;
    }
    let image_error = cx.queries.image_error(cx.engine, &display_targets);
    let rows = [
        (
            "RMSE",
            image_error.as_ref().map(|it| it.rmse),
            tr!(
                "The root of the mean squared difference of the raw values, over the pixels that either picture shows."
            ),
        ),
        (
            "FLIP",
            image_error.as_ref().map(|it| it.flip),
            tr!("How different the two look when flipped between, as displayed: 0 is alike, and 1 the most."),
        ),
    ];
    ui.horizontal_wrapped(|ui| {
        for (name, value, help) in rows {
            ui.add(
                egui::Label::new(
                    RichText::new(format!(
                        "{name} {}",
                        value.map_or(crate::app::ui::not_ready::MARK.into(), format_number)
                    ))
                    .strong(),
                )
                .selectable(true),
            )
            .on_hover_text(help);
            ui.add_space(10.0);
        }
        if comparison.second.file().is_some() {
            ui.weak(tr!("The image is scaled to the picture's height, and its gamma of 2.2 is undone."));
        } else if let Second::Pinned(pin) = &comparison.second {
            ui.weak(tr!(
                "Rays a pixel: %{pinned} pinned, %{now} now.",
                pinned = pin.rays,
                now = cx.engine.rays_in_picture()
            ));
        } else {
            ui.weak(tr!("Both have the same settings."));
        }
    });
}

fn differences(ui: &mut Ui, cx: &ViewContext, pin: &Pin) {
    let now = &cx.session.settings;
    let changes = pin.settings.differences(now).filter(|spec| (spec.applies)(now) || (spec.applies)(&pin.settings));
    let changes: Vec<_> = changes
        .map(|spec| match spec.key.loads_scene() {
            true => tr!(spec.label),
            _ => format!(
                "{}\u{a0}{}\u{a0}→\u{a0}{}",
                tr!(spec.label),
                value_label(spec, &pin.settings),
                value_label(spec, now)
            ),
        })
        .collect();
    let text = if changes.is_empty() {
        tr!("No setting has changed since the pin.")
    } else {
        tr!("Changed: %{list}", list = changes.join("  ·  "))
    };
    ui.label(RichText::new(text).size(12.0));
}
