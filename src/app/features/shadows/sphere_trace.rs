//! The chosen pixel's sphere trace toward the sun: its circles over a cut through the distance field.

use std::rc::Rc;

use egui::Mesh;
use glam::DVec3;

use crate::app::features::settings::SettingsAction;
use crate::app::features::techniques::failure::{self, Actions};
use crate::app::prelude::*;
use crate::app::ui::marks::{HALO, paint_dashes, paint_line, paint_mark};
use crate::app::ui::theme::{DARK, Glyph};
use crate::app::ui::widgets::{fit, symbol_button};
use crate::render::{Needs, Source, lights};
use crate::scene::Camera;
use crate::trace::{Crop, FieldCut, SphereTrace};

const WORDS_HEIGHT: f32 = 100.0;

/// None unless the distance field gives the chosen light's shadow.
fn trace(cx: &PanelContext) -> Option<Rc<Option<SphereTrace>>> {
    cx.ask_about_pixel(lights::sdf::probe::sphere_trace)
}

/// How many of its spheres are on show.
fn shown(trace: &SphereTrace, cx: &PanelContext) -> usize {
    cx.session.settings.sdf_step.map_or(usize::MAX, |step| step as usize).min(trace.spheres.len())
}

pub fn show(ui: &mut Ui, cx: &PanelContext, actions: &mut impl Actions) {
    let answer = trace(cx);
    let Some(Some(trace)) = answer.as_deref() else {
        return match cx.engine.precomputation() {
            Some(_) => hint(ui, &tr!("The shadow map stands in until the distance field is built.")),
            None => hint(ui, &tr!("Click a surface that faces the sun, to see its sphere trace.")),
        };
    };
    let (count, all) = (shown(trace, cx), trace.spheres.len());
    ui.spacing_mut().item_spacing.y = 2.0;
    plot(ui, trace, count);
    ui.horizontal(|ui| {
        let mut go = |symbol, name: String, to: usize| {
            let value = if to == all { "auto".into() } else { (to as u32).into() };
            let is_pressed = symbol_button(ui, symbol, &name, (1..=all).contains(&to) && to != count).clicked();
            actions.emit_some(is_pressed.then_some(SettingsAction::Set(Key::SdfStep, value)));
        };
        go("«", tr!("First step"), 1);
        go("‹", tr!("Previous step"), count - 1);
        go("›", tr!("Next step"), count + 1);
        go("»", tr!("Last step"), all);
        let sphere = trace.spheres[count - 1];
        let (radius, distance) = (format_number(sphere.radius), format_number(sphere.distance));
        let words = tr!("Sphere %{count} of %{all}: radius %{radius} at %{distance}", count, all, radius, distance);
        ui.label(RichText::new(words).size(12.0));
    });
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.style_mut().override_font_id = Some(FontId::proportional(12.0));
        ui.label(trace.working());
        if let Some(Some(test)) = super::test(cx).as_deref()
            && let Some(truth) = &test.truth
        {
            let (pcss, truth) = (format_number(test.visibility), format_number(truth.visibility));
            ui.label(tr!("PCSS would give %{pcss}, and real rays give %{truth}.", pcss, truth));
        }
        if let Some(error) = mean_error(cx) {
            ui.label(tr!("Over the whole picture, visibility is off by %{error}.", error = format_number(error)));
        }
        failure::buttons(ui, cx, Some("visibility-error"), failure::SDF, actions);
    });
}

/// The mean error, which is known only while a view has the true visibility traced.
fn mean_error(cx: &PanelContext) -> Option<f32> {
    let is_known = cx.engine.needs().contains(Needs::SHADOW_RAYS) && !cx.engine.is_casting_shadow_rays();
    let (source, whole) = (Source::Live("visibility-error".parse().ok()?), Crop::whole(cx.engine.inputs().size));
    Some(is_known.then(|| cx.queries.statistics("visibility-error", cx.engine, &source, whole))??.0.mean_size)
}

/// The ray runs from left to right. Both axes have one scale, so that circles and angles are true.
fn plot(ui: &mut Ui, trace: &SphereTrace, count: usize) {
    let height = (ui.available_height() - WORDS_HEIGHT).min(0.5 * ui.available_width()).max(60.0);
    let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, tr!("Sphere trace")));
    let (painter, scale) = (ui.painter_at(room), room.width() / trace.cut.length);
    paint_cut(&painter, fit(vec2(2.0, 1.0), room.expand2(vec2(0.0, room.width()))), &trace.cut);
    let along = |distance: f32| pos2(room.left() + (distance - trace.cut.start) * scale, room.center().y);
    let (start, far) = (along(0.0), vec2(room.width(), 0.0));
    let edges =
        |degrees: f32| [-1.0, 1.0].map(|side| start + far + vec2(0.0, side * far.x * degrees.to_radians().tan()));

    if count > trace.narrowest && trace.safe_angle > 0.0 {
        let [upper, lower] = edges(trace.safe_angle.min(80.0));
        painter.add(Shape::convex_polygon(
            vec![start, upper, lower],
            theme::GREEN.gamma_multiply(0.25),
            (1.2, theme::GREEN),
        ));
    }
    edges(trace.sun_radius).into_iter().for_each(|end| paint_dashes(&painter, [start, end], Color32::WHITE, 4.0));
    for (index, sphere) in trace.spheres[..count].iter().enumerate() {
        let stroke = if index + 1 == count { (1.8, DARK.ray) } else { (1.0, DARK.ray.gamma_multiply(0.6)) };
        painter.circle_stroke(along(sphere.distance), sphere.radius * scale, stroke);
        painter.circle_filled(along(sphere.distance), 1.8, DARK.ray);
    }
    paint_mark(&painter, start, 5.0, (Glyph::Ring, Color32::WHITE));

    painter.rect_filled(room.with_max_y(room.top() + 19.0), 0.0, DARK.well.gamma_multiply(0.85));
    let mut corner = room.left_top() + vec2(5.0, 3.0);
    for (name, colour) in
        [(tr!("surfaces"), DARK.surface), (tr!("safe angle"), theme::GREEN), (tr!("the sun's width"), Color32::WHITE)]
    {
        corner.x = painter.text(corner, Align2::LEFT_TOP, name, FontId::proportional(11.0), colour).right() + 12.0;
    }
    response.on_hover_text(tr!(
        "A cut through the distance field, along the ray to the sun. No surface lies within a circle, so the ray steps to its edge."
    ));
}

fn paint_cut(painter: &Painter, rect: Rect, cut: &FieldCut) {
    let width = FieldCut::SIZE.width;
    let pitch = rect.width() / FieldCut::SIZE.width as f32;
    let mut mesh = Mesh::default();
    for (index, &distance) in (0..).zip(&cut.distances) {
        let x = index % width;
        let y = index / width;
        let texels = distance / cut.length * width as f32;
        let nearness =
            if distance < 0.0 { 0.0 } else { (1.8 - texels).clamp(0.0, 1.0).max(0.3 * (-texels / 12.0).exp()) };
        mesh.colored_vertex(
            rect.min + pitch * vec2(x as f32 + 0.5, y as f32 + 0.5),
            DARK.well.lerp_to_gamma(DARK.surface, nearness),
        );
        if x > 0 && y > 0 {
            mesh.add_triangle(index, index - 1, index - width);
            mesh.add_triangle(index - 1, index - width, index - width - 1);
        }
    }
    painter.rect_filled(rect, 0.0, DARK.well);
    painter.add(mesh);
}

/// Paints the spheres over the picture. `place` projects a point of the scene.
pub fn paint_spheres(painter: &Painter, cx: &PanelContext, place: impl Fn(DVec3) -> Option<Pos2>) {
    let answer = trace(cx);
    let Some(Some(trace)) = answer.as_deref() else { return };
    let (right, mut last) = (Camera::of(&cx.engine.inputs().settings).lens().right, place(trace.origin));
    for sphere in &trace.spheres[..shown(trace, cx)] {
        let point = trace.origin + (sphere.distance * trace.direction).as_dvec3();
        let Some((centre, side)) = place(point).zip(place(point + f64::from(sphere.radius) * right)) else { return };
        last.replace(centre).inspect(|&last| paint_line(painter, [last, centre], 1.2, DARK.ray));
        for stroke in [(2.4, HALO.gamma_multiply(0.4)), (1.0, DARK.ray)] {
            painter.circle_stroke(centre, centre.distance(side).min(1e4), stroke);
        }
    }
}
