//! The chosen pixel's cones.

use super::section::{Actions, Section, albedo, control, rays};
use crate::app::features::inspection::context::ViewContext;
use crate::app::prelude::*;
use crate::app::ui::widgets::swatch;

pub const SECTION: Section = Section::new(Settings::has_cones, show, ("volumes", "Coarse voxels leak"));

fn show(ui: &mut Ui, cx: &ViewContext, mut actions: Actions) {
    heading(ui, tr!("Voxel cone tracing"));
    control(ui, cx, Key::VoxelsLevel, &mut actions);
    if albedo(ui, cx).is_some() {
        ui.label(tr!(
            "The pixel's bounce is the mean of its cones. The March panel plots the steps of the current one."
        ));
        ui.spacing_mut().interact_size.y = 15.0;
        egui::Grid::new("cones").spacing([14.0, 1.0]).show(ui, |ui| {
            [tr!("cone"), tr!("steps"), tr!("opacity"), tr!("contribution")]
                .into_iter()
                .for_each(|title| _ = ui.weak(title));
            ui.end_row();
            for ray in rays(cx) {
                let is_current = cx.current().is_some_and(|(current, ..)| current.number == ray.number);
                let colour = if is_current { ui.palette().ray } else { ui.palette().text };
                let opacity = percent(ray.steps.last().and_then(|step| step.opacity).unwrap_or(0.0).into());
                for text in [(ray.number + 1).to_string(), ray.steps.len().to_string(), opacity] {
                    ui.label(RichText::new(text).color(colour));
                }
                ui.horizontal(|ui| {
                    swatch(ui, ray.contribution);
                    ui.label(format_number(ray.contribution.element_sum() / 3.0));
                });
                ui.end_row();
            }
        });
    }
}
