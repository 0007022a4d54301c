//! A technique's section of the Technique panel, and the parts that sections are made of.

use glam::{DVec3, Vec3};

use super::failure::Failure;
use crate::app::features::inspection::context::ViewContext;
use crate::app::features::settings::{SettingsAction, row};
use crate::app::prelude::*;
use crate::app::ui::widgets::swatch;
use crate::trace::Ray;

pub type Actions<'a> = &'a mut dyn Emit<SettingsAction>;
/// Gives the place on the screen of a point in the scene, if it has one.
pub type Projection<'a> = &'a dyn Fn(DVec3) -> Option<Pos2>;
/// Gives a technique's error as a share of the true light, once that is known.
type ErrorShare = fn(&ViewContext) -> Option<f64>;

pub struct Section {
    pub is_chosen: fn(&Settings) -> bool,
    /// Explains the chosen pixel.
    pub show: fn(&mut Ui, &ViewContext, Actions),
    /// The view of its error, and that error over the whole picture.
    pub error: Option<(&'static str, ErrorShare)>,
    pub failure: Failure,
    /// Marks what the chosen pixel reads, over the picture and in the outside view.
    pub paint_in_scene: fn(&Painter, &PanelContext, Projection),
}

impl Section {
    /// The section of an estimator of the bounce, whose error the audit measures.
    pub const fn new(
        is_chosen: fn(&Settings) -> bool,
        show: fn(&mut Ui, &ViewContext, Actions),
        failure: Failure,
    ) -> Self {
        let error: ErrorShare = |cx| cx.probe.explanation().and_then(|it| it.of_truth(it.error));
        Self { is_chosen, show, error: Some(("error", error)), failure, paint_in_scene: |_, _, _| () }
    }
}

pub fn control(ui: &mut Ui, cx: &ViewContext, key: Key, actions: &mut impl Emit<SettingsAction>) {
    if !cx.in_lesson {
        row::show(ui, cx, key.spec(), &cx.scene().own_settings(), actions);
    }
}

pub fn rays<'a>(cx: &'a ViewContext) -> &'a [Ray] {
    cx.trace().map_or(&[], |trace| &trace.rays)
}

/// The chosen pixel's albedo, or None while it shows the background.
pub fn albedo(ui: &mut Ui, cx: &ViewContext) -> Option<Vec3> {
    let surface = cx.trace()?.surface.as_ref();
    if surface.is_none() {
        hint(ui, &tr!("This pixel shows the background. Click a surface to see the numbers behind it."));
    }
    surface.map(|surface| surface.albedo)
}

pub fn result(ui: &mut Ui, words: String, light: Vec3) {
    ui.horizontal_wrapped(|ui| {
        ui.label(words);
        swatch(ui, light);
        ui.label(format_vector(light));
    });
}
