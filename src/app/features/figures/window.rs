//! File → Export a figure.

use egui::DragValue;
use strum::VariantArray;

use super::{Figure, FigureAction, Figures, Format, Kind, Motion};
use crate::app::prelude::*;
use crate::app::ui::theme::Theme;

const SIZES: [Size; 4] = [Size::new(960, 540), Size::new(1920, 1080), Size::new(3840, 2160), Size::new(1600, 1200)];

fn label(kind: Kind) -> String {
    match kind {
        Kind::Picture => tr!("Picture"),
        Kind::Plot => tr!("March plot"),
        Kind::Outside => tr!("Outside"),
        Kind::Explain => tr!("Explain"),
        Kind::Channels => tr!("All channels"),
        Kind::Comparison => tr!("Ranking"),
    }
}

/// `can_glide` says whether there is a bookmark for the camera to start from.
pub fn show(ui: &mut Ui, cx: &PanelContext, figures: &Figures, can_glide: bool, actions: &mut impl Emit<FigureAction>) {
    let mut figure = figures.figure;
    ui.add_enabled_ui(!figures.is_drawing(), |ui| choices(ui, &mut figure));
    actions.emit_some((figure != figures.figure).then_some(FigureAction::Set(figure)));
    ui.separator();
    if let Some((_, job)) = &figures.drawing {
        ui.horizontal(|ui| {
            button(ui, Button::new(tr!("Cancel")), "", FigureAction::Cancel, actions);
            ui.add(egui::ProgressBar::new(job.progress.latest().1).desired_height(8.0));
        });
        return;
    }
    ui.horizontal_wrapped(|ui| {
        let has_march = cx.current().is_some() && matches!(figure.kind, Kind::Picture | Kind::Plot | Kind::Outside);
        for (is_enabled, label, help, action) in [
            (true, tr!("Copy"), tr!("Puts it on the clipboard"), FigureAction::Copy),
            (true, "PNG…".into(), tr!("A picture"), FigureAction::Save(Format::Png)),
            (
                true,
                "SVG…".into(),
                tr!("Its lines and its words stay sharp, and can be edited"),
                FigureAction::Save(Format::Svg),
            ),
            (
                has_march,
                tr!("March as GIF…"),
                tr!("The current ray, step by step"),
                FigureAction::Save(Format::Gif(Motion::March)),
            ),
            (
                can_glide,
                tr!("Camera move as GIF…"),
                tr!("From the bookmark before, if that is of this scene"),
                FigureAction::Save(Format::Gif(Motion::Camera)),
            ),
        ] {
            let response =
                ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(&help).on_disabled_hover_text(help);
            actions.emit_some(response.clicked().then_some(action));
        }
    });
}

fn choices(ui: &mut Ui, Figure { kind, size, theme }: &mut Figure) {
    egui::Grid::new("figure").spacing([14.0, 8.0]).show(ui, |ui| {
        ui.weak(tr!("Figure"));
        for (row, kinds) in Kind::VARIANTS.chunks(3).enumerate() {
            if row > 0 {
                ui.label("");
            }
            ui.horizontal(|ui| kinds.iter().for_each(|&other| _ = ui.selectable_value(kind, other, label(other))));
            ui.end_row();
        }
        ui.weak(tr!("Size"));
        ui.horizontal(|ui| SIZES.into_iter().for_each(|other| _ = ui.selectable_value(size, other, other.to_string())));
        ui.end_row();
        ui.label("");
        ui.horizontal(|ui| {
            for (name, side) in [(tr!("width"), &mut size.width), (tr!("height"), &mut size.height)] {
                let label = ui.label(name);
                ui.add(DragValue::new(side).range(64..=8192).speed(4.0)).labelled_by(label.id);
            }
        });
        ui.end_row();
        ui.weak(tr!("Theme"));
        ui.horizontal(|ui| {
            ui.selectable_value(theme, Theme::Dark, tr!("Dark"));
            ui.selectable_value(theme, Theme::Light, tr!("theme|Light"));
        });
        ui.end_row();
    });
}
