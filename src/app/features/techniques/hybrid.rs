//! How a hybrid's two stages share the chosen pixel's rays.

use glam::Vec3;

use super::section::{Actions, Section, albedo, rays, result};
use crate::app::features::inspection::context::ViewContext;
use crate::app::prelude::*;
use crate::trace::Ray;

pub const SECTION: Section = Section::new(Settings::is_hybrid, show, ("volumes", "The seam"));

fn show(ui: &mut Ui, cx: &ViewContext, _: Actions) {
    heading(ui, tr!("Hybrid"));
    if albedo(ui, cx).is_some() {
        let (second, first): (Vec<_>, Vec<_>) = rays(cx).iter().partition(|ray| ray.hand_over().is_some());
        let light =
            |some: &[&Ray]| some.iter().map(|ray| ray.contribution).sum::<Vec3>() / rays(cx).len().max(1) as f32;
        result(
            ui,
            tr!("The march answers %{count} of the listed rays, and brings", count = first.len()),
            light(&first),
        );
        result(ui, tr!("The second stage answers %{count}, and brings", count = second.len()), light(&second));
        ui.label(tr!("The March panel marks where the current ray was handed over."));
    }
}
