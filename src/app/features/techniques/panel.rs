//! What the chosen technique does at the chosen pixel, how wrong it is, and where it fails.

use egui::{Align2, Button, FontId, Rect, RichText, Sense, Ui, vec2};
use glam::Vec3;

use super::failure::{self, Actions, Failure};
use super::{overlay, spheres, stylised};
use crate::app::features::inspection::context::ViewContext;
use crate::app::features::inspection::view::ViewAction;
use crate::app::features::{channels, particles};

use crate::app::features::settings::{SettingsAction, row};
use crate::app::ui::emit::Emit;
use crate::app::ui::placement::Placement;
use crate::app::ui::theme::Themed;
use crate::app::ui::widgets::{button, heading, hint, sentence_case, swatch};
use crate::render::{Needs, Source, View, ViewGroup};
use crate::scene::Camera;
use crate::settings::{BounceTechnique, Spec};
use crate::state::Zoom;
use crate::trace::{Crop, Ray, Verdict, evaluate_harmonics, figure, figures, percent};

/// The strip of the technique's own views.
pub fn inner_data(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<ViewAction>) {
    if !super::is_chosen(&cx.session.settings) {
        return hint(ui, &tr!("Choose another technique under Settings, Bounce. This then shows what it keeps."));
    }
    channels::tiles(ui, cx, |view| view.name == "indirect" || view.group == ViewGroup::Technique, actions);
}

pub fn show(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Actions) {
    let (inputs, settings) = (cx.engine.inputs(), &cx.engine.inputs().settings);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if !super::is_chosen(settings) {
            hint(ui, &tr!("The march lights this picture. Choose another way to the bounce, to see what that does at the chosen pixel."));
            return control(ui, cx, "indirect.technique", actions);
        }
        if let Err(reason) = inputs.can_meet(Needs::RAYS) {
            return hint(ui, &sentence_case(&reason.to_string()));
        }
        let failure = match settings.technique() {
            BounceTechnique::Rsm => Some(rsm(ui, cx)),
            BounceTechnique::Lpv => Some(lpv(ui, cx, actions)),
            BounceTechnique::Voxels => Some(cones(ui, cx, actions)),
            BounceTechnique::Screen => settings.is_hybrid().then(|| hybrid(ui, cx)),
        };
        if let Some(failure) = failure {
            let error = cx.probe.explanation().and_then(|it| it.of_truth(it.error));
            footer(ui, cx, ("error", error), failure, actions);
        }
        if settings.has_transfer() {
            let failure = transfer(ui, cx, actions);
            footer(ui, cx, ("transfer-error", transfer_error(cx)), failure, actions);
        }
if settings.is_stylised() { stylised::show(ui, cx); failure::buttons(ui, cx, None, failure::OUTLINES, actions); }
if settings.particles_enabled { particles::explain(ui, cx); failure::buttons(ui, cx, None, failure::PARTICLES, actions); }
    });
}

fn control(ui: &mut Ui, cx: &ViewContext, key: &str, actions: &mut impl Emit<SettingsAction>) {
    if let Some(spec) = Spec::find(key).ok().filter(|_| !cx.in_lesson) {
        row::show(ui, cx, spec, &cx.scene().own_settings(), actions);
    }
}

fn footer(
    ui: &mut Ui,
    cx: &ViewContext,
    (view, error): (&str, Option<f64>),
    failure: Failure,
    actions: &mut impl Actions,
) {
    if let Some(error) = error {
        ui.label(tr!("Over the whole picture it is off by %{error} of the true light.", error = percent(error)));
    }
    failure::buttons(ui, cx, Some(view), failure, actions);
}

fn rays<'a>(cx: &'a ViewContext) -> &'a [Ray] {
    cx.trace().map_or(&[], |trace| &trace.rays)
}

/// None while the chosen pixel shows the background.
fn albedo(ui: &mut Ui, cx: &ViewContext) -> Option<Vec3> {
    let surface = cx.trace()?.surface.as_ref();
    if surface.is_none() {
        hint(ui, &tr!("This pixel shows the background. Click a surface to see the numbers behind it."));
    }
    surface.map(|surface| surface.albedo)
}

fn result(ui: &mut Ui, words: String, light: Vec3) {
    ui.horizontal_wrapped(|ui| {
        ui.label(words);
        swatch(ui, light);
        ui.label(figures(light));
    });
}

fn rsm(ui: &mut Ui, cx: &ViewContext) -> Failure {
    heading(ui, tr!("Reflective shadow map"));
    if albedo(ui, cx).is_some() {
        let count = rays(cx).iter().filter(|ray| ray.texel.is_some()).count();
        let blocked = rays(cx).iter().filter(|ray| ray.verdict == Some(Verdict::FalseHit)).count();
        ui.label(tr!(
            "These %{count} texels light the pixel. %{blocked} of them (×) are really blocked, and light it all the same.",
            count,
            blocked
        ));
    }
    if let Ok(view) = "rsm-flux".parse::<&View>() {
        let (room, _) = ui
            .allocate_exact_size(vec2(ui.available_width(), (ui.available_height() - 52.0).max(110.0)), Sense::hover());
        let placement = Placement::new(view.size(cx.engine.inputs()), room, Zoom::default());
        ui.painter().rect_filled(room, 3.0, ui.palette().well);
        cx.pictures.need(view.needs);
        cx.paint(ui, placement, ui.scope_id().with("map"), Source::Live(view), room);
        overlay::paint_texels(&ui.painter_at(room), placement, cx);
    }
    failure::RSM
}

fn lpv(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Actions) -> Failure {
    heading(ui, tr!("Light propagation volume"));
    control(ui, cx, "lpv.steps", actions);
    let steps = cx.engine.inputs().settings.propagation_steps();
    ui.horizontal(|ui| {
        let set = |steps: u32| SettingsAction::Set("lpv.steps", steps.into());
        button(ui, Button::new(tr!("Start again")), &tr!("Show the light as it is put into the grid"), set(0), actions);
        button(
            ui,
            Button::new(tr!("One more step")),
            &tr!("Let each cell hand its light on once"),
            set((steps + 1).min(128)),
            actions,
        );
    });
    let Some((albedo, cells)) = albedo(ui, cx).zip(overlay::cells(cx)) else { return failure::LPV };
    ui.label(tr!(
        "The pixel blends these eight cells. Each lobe shows which way the cell's light travels, as the camera sees it."
    ));
    let side = (ui.available_width() / 4.0).min(((ui.available_height() - 80.0) / 2.0 - 16.0).max(40.0));
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * (side + 16.0)), Sense::hover());
    let lens = Camera::of(&cx.engine.inputs().settings).lens();
    let peaks = cells
        .iter()
        .flat_map(|cell| cell.radiance)
        .map(|it| 0.283 * it.x + 0.489 * Vec3::new(it.y, it.z, it.w).length());
    let (most, pitch) = (peaks.fold(1e-20, f32::max), room.size() / vec2(4.0, 2.0));
    for (index, cell) in cells.iter().enumerate() {
        let tile = Rect::from_min_size(room.min + vec2((index % 4) as f32, (index / 4) as f32) * pitch, pitch);
        let centre = tile.center_top() + vec2(0.0, 0.5 * side);
        spheres::paint_lobe(ui.painter(), centre, 0.46 * side, &lens, |way| cell.radiance_along(way) / most);
        let words = tr!("weight %{weight}", weight = percent(cell.weight.into()));
        ui.painter().text(
            tile.center_bottom(),
            Align2::CENTER_BOTTOM,
            words,
            FontId::proportional(11.0),
            ui.palette().muted,
        );
    }
    result(
        ui,
        tr!("With the albedo, they give"),
        albedo * cells.iter().map(|cell| cell.weight * cell.light).sum::<Vec3>(),
    );
    failure::LPV
}

fn cones(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Actions) -> Failure {
    heading(ui, tr!("Voxel cone tracing"));
    control(ui, cx, "voxels.level", actions);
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
                    ui.label(figure(ray.contribution.element_sum() / 3.0));
                });
                ui.end_row();
            }
        });
    }
    failure::CONES
}

fn hybrid(ui: &mut Ui, cx: &ViewContext) -> Failure {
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
    failure::HYBRID
}

fn transfer(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Actions) -> Failure {
    heading(ui, tr!("Precomputed radiance transfer"));
    control(ui, cx, "environment.rotation", actions);
    let found = cx.queries.transfer(cx.engine, cx.session.selection.pixel(cx.engine.inputs().size));
    let Some((albedo, found)) = albedo(ui, cx).zip(found) else { return failure::PRT };
    let side = (ui.available_width() / 3.0 - 18.0).min((ui.available_height() - 120.0).max(56.0));
    let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), side + 20.0), Sense::hover());
    response.on_hover_text(tr!("Each disc shows all directions. Its middle points at the camera, and its top is up."));
    let lens = Camera::of(&cx.engine.inputs().settings).lens();
    // An open surface's transfer is cos θ / π.
    let transfer = |way| std::f32::consts::PI * evaluate_harmonics(&found.transfer, way);
    let sky = |way| evaluate_harmonics(&found.sky, way) / (0.5 * found.sky[0].max_element()).max(1e-20);
    let product = |way| transfer(way) * sky(way);
    let discs: [(String, &dyn Fn(Vec3) -> Vec3); 3] =
        [(tr!("transfer"), &transfer), (tr!("sky"), &sky), (tr!("their product"), &product)];
    for (index, (title, light)) in discs.into_iter().enumerate() {
        let centre = room.min + vec2(room.width() * (index as f32 + 0.5) / 3.0, 0.5 * side);
        spheres::paint_sphere(ui.painter(), centre, 0.5 * side, &lens, light);
        let (painter, muted) = (ui.painter(), ui.palette().muted);
        painter.text(
            egui::pos2(centre.x, room.bottom()),
            Align2::CENTER_BOTTOM,
            title,
            FontId::proportional(12.0),
            muted,
        );
        painter.text(
            centre + vec2(room.width() / 6.0, 0.0),
            Align2::CENTER_CENTER,
            ["×", "=", ""][index],
            FontId::proportional(16.0),
            muted,
        );
    }
    result(ui, tr!("The dot product of their nine numbers is"), found.dot_product());
    result(ui, tr!("With the albedo, it gives"), albedo * found.dot_product().max(Vec3::ZERO));
    failure::PRT
}

/// Only while a view has the true light traced.
fn transfer_error(cx: &ViewContext) -> Option<f64> {
    cx.engine.needs().contains(Needs::TRUE_TRANSFER).then_some(())?;
    let statistics = |name| {
        let whole = Crop::whole(cx.engine.inputs().size);
        cx.queries.statistics(name, cx.engine, &Source::Live(name.parse().ok()?), whole).map(|(found, _)| found)
    };
    let (error, truth) = (statistics("transfer-error")?.mean_size, statistics("true-transfer")?.mean_size);
    (truth > 0.0).then(|| f64::from(error / truth))
}
