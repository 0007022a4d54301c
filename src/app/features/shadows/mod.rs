//! The chosen pixel's shadow test: its taps on the map, a slice through the map, the sums and the verdict.

pub mod sphere_trace;

use std::rc::Rc;

use egui::text::{LayoutJob, TextFormat};
use egui_plot::{AxisHints, FilledArea, Line, LineStyle, Points};

use crate::app::features::inspection::view::ViewAction;
use crate::app::features::techniques::failure::Actions;
use crate::app::services::pictures::Subject;

use crate::app::prelude::*;
use crate::app::ui::marks::{HALO, paint_mark};
use crate::app::ui::placement::{Placement, to_egui};
use crate::app::ui::plots;
use crate::app::ui::theme::{DARK, Glyph};
use crate::app::ui::widgets::{WHOLE_TEXTURE, pixels_in};
use crate::render::{DisplayTarget, Source, Tone, View, lights};
use crate::trace::{ShadowTest, ShadowVerdict};

const WORDS_HEIGHT: f32 = 118.0;
const LIT: (Glyph, Color32) = (Glyph::Disc, DARK.ray);
const BLOCKED: (Glyph, Color32) = (Glyph::Diamond, theme::rgb(crate::trace::palette::PURPLE));

pub fn test(cx: &PanelContext) -> Option<Rc<Option<ShadowTest>>> {
    cx.ask_about_pixel(|commands, inputs, pixel| Some(lights::shadow_test::shadow_test(commands, inputs, pixel)))
}

pub fn show(ui: &mut Ui, cx: &PanelContext, actions: &mut impl Actions) {
    if cx.engine.inputs().traces_spheres() {
        return sphere_trace::show(ui, cx, actions);
    }
    let answer = test(cx);
    let (Some(Some(test)), Ok(view)) = (answer.as_deref(), "shadow-map".parse()) else {
        return match cx.trace().and_then(|trace| trace.surface.as_ref()) {
            _ if !cx.session.settings.passes_shadow => hint(ui, &tr!("The Shadow pass is off, so visibility is 1.")),
            Some(_) if answer.is_some() && cx.engine.inputs().chosen_lamp().is_some() => hint(
                ui,
                &tr!(
                    "The chosen lamp's shadow map is not asked here. The lamp does not reach this surface, or casts no shadow."
                ),
            ),
            Some(_) if answer.is_some() => {
                hint(ui, &tr!("This surface faces away from the sun, so it is in shadow without a test."))
            }
            _ => hint(ui, &tr!("Click a surface to see how the shadow map decides whether the light reaches it.")),
        };
    };
    let room = ui.available_size() - vec2(0.0, WORDS_HEIGHT);
    ui.spacing_mut().item_spacing.y = 2.0;
    // The two lie side by side, or one above the other where that makes them larger.
    let is_tall = room.y > 0.9 * room.x;
    let side = (if is_tall { 0.48 * room.y } else { room.y.min(0.42 * room.x) }).clamp(40.0, room.x.max(40.0));
    let layout = if is_tall { egui::Layout::top_down(Align::Center) } else { egui::Layout::left_to_right(Align::Min) };
    ui.allocate_ui_with_layout(vec2(room.x, side), layout, |ui| {
        actions.emit_some(close_up(ui, cx, view, test, side).then_some(ViewAction::Show(view)));
        slice(ui, test, if is_tall { room.y - side } else { room.y.clamp(side, 1.5 * side) });
    });
    key(ui, test);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        test.working(cx.engine.inputs().settings.light_angle)
            .into_iter()
            .for_each(|line| _ = ui.label(RichText::new(line).size(12.0)));
        if let Some((verdict, why)) = test.verdict.zip(test.judgement()) {
            let colour = if verdict == ShadowVerdict::Right { theme::GREEN } else { theme::VERMILION };
            let mut job = LayoutJob::default();
            for (words, colour) in
                [(verdict.label(), ui.palette().legible(colour)), (tr!(": %{why}", why), ui.palette().text)]
            {
                job.append(&words, 0.0, TextFormat::simple(FontId::proportional(12.5), colour));
            }
            ui.label(job);
        }
    });
}

/// How many texels either way there is something to see.
fn reach(test: &ShadowTest) -> f32 {
    let taps = test.taps.iter().map(|tap| (tap.texel.as_vec2() + 0.5 - test.texel).abs().max_element());
    1.15 * taps.chain(test.search_radius).chain([test.texel.distance(test.surface_texel), 3.0]).fold(0.0, f32::max)
        + 1.0
}

/// The stored depths in the slice that lie within reach, each with its offset in texels from the surface.
fn stairs(test: &ShadowTest) -> impl Iterator<Item = (f32, f32)> {
    let (step, axis) = (test.slice_step.length(), test.slice_step.normalize_or_zero());
    let middle = (test.texel.floor() + 0.5 - test.surface_texel).dot(axis);
    let steps = (-(test.slice.len() as i32) / 2..).map(move |index| middle + index as f32 * step);
    steps.zip(test.slice.iter().copied()).filter(move |(offset, _)| (offset - middle).abs() <= reach(test) + step)
}

/// The depths worth showing: what lies behind the surface's own plane is cut off.
fn depth_range(test: &ShadowTest) -> [f32; 2] {
    let own = reach(test) * test.slope.abs().max_element() + 2.0 * test.texel_width;
    let nearest = stairs(test).map(|(_, depth)| depth).chain(test.taps.iter().map(|tap| tap.stored_depth));
    let [low, high] =
        [nearest.fold(test.depth.min(test.surface_depth - own), f32::min), test.depth.max(test.surface_depth + own)];
    [low - 0.1 * (high - low), high + 0.05 * (high - low)]
}

/// Says whether it was clicked.
fn close_up(ui: &mut Ui, cx: &PanelContext, view: &'static View, test: &ShadowTest, side: f32) -> bool {
    let (room, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, tr!("The shadow map, close up")));
    let (placement, painter) =
        (Placement::around(view.size(cx.engine.inputs()), room, test.texel, reach(test)), ui.painter_at(room));
    let (crop, tone) = (placement.seen_pixels(), Tone { range: Some(depth_range(test)), ..Tone::default() });
    let display_target = Subject::DisplayTarget(DisplayTarget {
        source: Source::Live(view),
        crop,
        tone,
        resampling: crate::render::Resampling::Exact,
    });
    let texture = cx.pictures.request(response.id, display_target, crop.size.within(pixels_in(ui, room.size())), false);
    painter.rect_filled(room, 0.0, DARK.well);
    painter.image(texture, placement.area(crop), WHOLE_TEXTURE, Color32::from_gray(170));
    paint_taps(&painter, placement, test);
    let axis = side * to_egui(test.slice_step.normalize_or_zero());
    painter.line_segment([room.center() - axis, room.center() + axis], (0.7, DARK.surface));
    response
        .on_hover_text(tr!("The shadow map around this pixel's texel. The plot is a slice along the blue line."))
        .clicked()
}

pub fn paint_taps(painter: &Painter, placement: Placement, test: &ShadowTest) {
    let (centre, scale) = (placement.point(test.texel), placement.scale().x);
    for (radius, colour) in [(test.search_radius, Color32::WHITE), (test.filter_radius, DARK.ray)] {
        match (radius.map(|radius| radius * scale), test.moments) {
            (Some(radius), None) => _ = painter.circle_stroke(centre, radius, (1.0, colour)),
            (Some(radius), _) => {
                _ = painter.rect_stroke(
                    Rect::from_center_size(centre, Vec2::splat(2.0 * radius)),
                    0.0,
                    (1.2, colour),
                    StrokeKind::Middle,
                )
            }
            _ => {}
        }
    }
    let size = (0.3 * scale * test.filter_radius.map_or(1.0, |radius| radius / 6.0)).clamp(1.6, 5.0);
    for tap in test.taps.iter().filter(|_| reach(test) * scale > 12.0) {
        let (place, mark) = (placement.point(tap.texel.as_vec2() + 0.5), if tap.lit { LIT } else { BLOCKED });
        match tap.weight > 0.0 {
            true if size > 2.5 => paint_mark(painter, place, size, mark),
            true => _ = painter.circle_filled(place, size, mark.1),
            false => _ = painter.circle_stroke(place, 1.8, (0.8, mark.1)),
        }
    }
    painter.circle(centre, 2.5, Color32::WHITE, Stroke::new(1.0, HALO));
}

/// The light is above, so depth runs downward.
fn slice(ui: &mut Ui, test: &ShadowTest, height: f32) {
    let palette = ui.palette();
    let axis = test.slice_step.normalize_or_zero();
    let half_step = test.slice_step.length() / 2.0;
    let ([low, high], reach, tested) = (depth_range(test), reach(test), (test.texel - test.surface_texel).dot(axis));
    let point = |offset: f32, depth: f32| [f64::from(offset), -f64::from(depth)];
    let treads =
        stairs(test).flat_map(|(offset, depth)| [-half_step, half_step].map(|edge| point(offset + edge, depth)));
    let plane = |from: f32, depth: f32| {
        [tested - reach, tested + reach].map(|offset| point(offset, depth + (offset - from) * test.slope.dot(axis)))
    };
    let (surface, biased) = (plane(0.0, test.surface_depth), plane(tested, test.depth));
    let depth = |mark: egui_plot::GridMark| plots::decimal(egui_plot::GridMark { value: -mark.value, ..mark });
    let plot = plots::fixed(ui, "slice", surface.map(|end| end[0]), [-high, -low].map(f64::from))
        .height(height)
        .allow_scroll(false)
        .x_grid_spacer(|input| plots::ticks(input, 3.0))
        .custom_x_axes(vec![plots::axis(AxisHints::new_x(), &tr!("texels from the pixel"), plots::decimal)])
        .custom_y_axes(vec![plots::axis(AxisHints::new_y(), &tr!("depth from the light"), depth).min_thickness(34.0)]);
    let shown = plot.show(ui, |plot| {
        let [lower, upper] = [surface, biased].map(|line| line.map(|end| end[1]));
        plot.add(
            FilledArea::new("", &surface.map(|end| end[0]), &lower, &upper)
                .fill_color(theme::ORANGE.gamma_multiply(0.35)),
        );
        plot.line(Line::new("", treads.collect::<Vec<_>>()).allow_band(false).color(palette.surface).width(1.5));
        plot.line(Line::new("", surface.to_vec()).color(palette.text).style(LineStyle::dashed_dense()));
        plot.points(Points::new("", vec![point(tested, test.depth)]).color(palette.strong).radius(3.5));
    });
    shown.response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, tr!("A slice through the shadow map")));
    shown.response.on_hover_text(tr!("Depth from the light, against texels from the pixel. The dot is what is compared: it is lit unless the stairs are above it."));
}

fn key(ui: &mut Ui, test: &ShadowTest) {
    let palette = ui.palette();
    let of_taps = [("●", palette.ray, tr!("lit")), ("◆", BLOCKED.1, tr!("blocked"))]
        .into_iter()
        .filter(|_| !test.taps.is_empty());
    let search = test.search_radius.map(|_| ("○", palette.text, tr!("search")));
    let of_plot = [
        ("—", palette.surface, tr!("stored")),
        ("--", palette.text, tr!("surface")),
        ("■", theme::ORANGE, tr!("bias")),
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (mark, colour, name) in of_taps.chain(search).chain(of_plot) {
            ui.label(RichText::new(mark).small().color(colour));
            ui.label(RichText::new(name + "  ").small().weak());
        }
    });
}
