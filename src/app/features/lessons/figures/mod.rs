//! Live figures: one idea each, and something to drag.

mod canvas;
mod error;
mod light;
mod race;
mod sampling;
mod walk;

use egui::{Sense, Ui, vec2};

use super::OpenLesson;
use crate::app::features::denoiser;
use crate::app::features::inspection::context::ViewContext;
use crate::lesson::Figure;

pub use race::Race;

/// The height of a diagram that stands among a step's words.
pub const HEIGHT_IN_TEXT: f32 = 210.0;

/// Takes the whole width, and at most `height`, with its slider or legend.
pub fn show(ui: &mut Ui, cx: &ViewContext, open: &OpenLesson, figure: Figure, height: f32) {
    let (curves, height) = (&open.page().script.curves, height.max(60.0));
    match figure {
        Figure::Beam => light::beam(ui, height),
        Figure::Rings => light::rings(ui, height),
        Figure::Pdf => sampling::pdf(ui, height),
        Figure::Samples => sampling::samples(ui, cx, height),
        Figure::Square => sampling::square(ui, cx, height),
        Figure::Turn => sampling::turn(ui, cx, height),
        Figure::Weights => {
            let (tile, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            denoiser::close_up(ui, cx, tile);
        }
        Figure::Walk => walk::show(ui, height),
        Figure::Error => error::show(ui, cx, curves, height),
        Figure::Race => open.race.show(ui, cx, curves, height),
    }
}
