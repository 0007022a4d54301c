//! Every technique on the present view, side by side, and a plot of error against time.

use std::sync::Arc;

use egui::{TextureHandle, UiBuilder};
use egui_plot::{AxisHints, PlotPoint};

use crate::app::features::settings::SettingsAction;
use crate::app::prelude::*;
use crate::app::ui::plots;
use crate::app::ui::widgets::{WHOLE_TEXTURE, fit, sentence_case, texture};
use crate::engine::Measured;
use crate::render::{CONTENDERS, Contender, Needs};
use crate::trace::digits;

const GAP: f32 = 8.0;
const CAPTION_HEIGHT: f32 = 34.0;

pub fn show(ui: &mut Ui, cx: &PanelContext, actions: &mut impl Emit<SettingsAction>) {
    if let Err(reason) = cx.engine.inputs().can_meet(Needs::RAY_TRACER) {
        return hint(ui, &sentence_case(&reason.to_string()));
    }
    let (results, shape) =
        (cx.queries.comparison(cx.engine, cx.session.draft.is_some()), cx.engine.inputs().size.as_vec2());
    let (room, shape) = (ui.max_rect(), vec2(shape.x, shape.y));
    let is_wide = room.width() > 1.9 * room.height();
    let (sheet, chart) =
        if is_wide { room.split_left_right_at_fraction(0.66) } else { room.split_top_bottom_at_fraction(0.62) };
    let pitch = |columns: usize| {
        (sheet.size() + vec2(GAP, 0.0)) / vec2(columns as f32, CONTENDERS.len().div_ceil(columns) as f32)
    };
    let scale = |columns: &usize| ((pitch(*columns) - vec2(GAP, CAPTION_HEIGHT)) / shape).min_elem();
    let columns = (2..=4).max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(4);
    for (index, contender) in CONTENDERS.iter().enumerate().filter(|_| scale(&columns) > 0.0) {
        let corner = sheet.min + vec2((index % columns) as f32, (index / columns) as f32) * pitch(columns);
        let size = vec2(pitch(columns).x - GAP, scale(&columns) * shape.y + CAPTION_HEIGHT);
        let measured = results.iter().find(|it| it.technique == contender.name);
        if tile(ui, cx, Rect::from_min_size(corner, size), index, measured).clicked() {
            actions.emit(SettingsAction::Apply(contender.patch()));
        }
    }
    plot(&mut ui.new_child(UiBuilder::new().max_rect(chart)), &results);
}

/// Uploaded once for each result.
fn picture(ui: &Ui, measured: &Measured) -> TextureHandle {
    let id = egui::Id::unique(("compared", measured.technique));
    let known = ui.data(|data| data.get_temp::<(Arc<image::RgbaImage>, TextureHandle)>(id));
    known.filter(|(image, _)| Arc::ptr_eq(image, &measured.picture)).map(|(_, handle)| handle).unwrap_or_else(|| {
        let handle = texture(ui.ctx(), &measured.picture);
        ui.data_mut(|data| data.insert_temp(id, (measured.picture.clone(), handle.clone())));
        handle
    })
}

fn tile(ui: &Ui, cx: &PanelContext, tile: Rect, index: usize, measured: Option<&Measured>) -> egui::Response {
    let (contender, palette, painter): (&Contender, _, _) =
        (CONTENDERS[index], ui.palette(), ui.painter_at(tile.expand(3.0)));
    let response = ui.interact(tile, ui.scope_id().with(contender.name), Sense::click());
    let (title, settings) = (format!("{}  {}", index + 1, tr!(contender.label)), &cx.session.settings);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &title));
    let shape = cx.engine.inputs().size.as_vec2();
    let frame = fit(vec2(shape.x, shape.y), tile.with_max_y(tile.bottom() - CAPTION_HEIGHT));
    painter.rect_filled(frame, 3.0, palette.well);
    let facts = match measured {
        Some(measured) => {
            painter.image(picture(ui, measured).id(), frame, WHOLE_TEXTURE, Color32::WHITE);
            let mebibytes = digits((measured.bytes as f64 / f64::from(1 << 20)).max(0.01), 2);
            format!("{} · {} ms · {mebibytes} MiB", measured.error.map_or("–".into(), percent), digits(measured.ms, 2))
        }
        None if contender.is_for_the_sky() && !settings.has_environment() => tr!("needs an environment"),
        None => tr!("measuring…"),
    };
    let is_marked = !cx.in_figure
        && (response.hovered() || response.has_focus() || contender.patch().over(settings.clone()) == *settings);
    painter.rect_stroke(
        frame,
        3.0,
        if is_marked { Stroke::new(2.0, palette.strong) } else { Stroke::new(1.0, palette.line) },
        StrokeKind::Outside,
    );
    let font = |size: f32| FontId::proportional(size.min(tile.width() / 12.5).max(7.0).round());
    painter.text(frame.center_bottom() + vec2(0.0, 3.0), Align2::CENTER_TOP, title, font(12.0), palette.strong);
    painter.text(frame.center_bottom() + vec2(0.0, 18.0), Align2::CENTER_TOP, facts, font(11.0), palette.muted);
    let help = tr!(
        "Its error as a share of the true light, its time to a finished picture, and its memory. Click to choose it."
    );
    let whole = measured
        .and_then(|it| it.picture_error)
        .map(|error| tr!("The whole picture differs from the path-traced one by %{error}.", error = percent(error)));
    response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text([help, whole.unwrap_or_default()].join(" "))
}

/// Time is on a logarithmic axis.
fn plot(ui: &mut Ui, results: &[Measured]) {
    let point = |it: &Measured| Some([it.ms.max(0.01).log10(), 100.0 * it.error?]);
    let along = |axis: usize| results.iter().filter_map(point).map(move |point| point[axis]);
    let (first, last) = along(0)
        .fold(None, |span, x| Some(span.map_or((x, x), |(low, high): (f64, f64)| (low.min(x), high.max(x)))))
        .unwrap_or((2.0, 3.0));
    let worst = along(1).fold(10.0, f64::max);
    let decades = |input: egui_plot::GridInput| {
        let values = (-2..7).flat_map(|decade| [1.0_f64, 2.0, 5.0].map(|step| f64::from(decade) + step.log10()));
        values
            .filter(|value| (input.bounds.0..=input.bounds.1).contains(value))
            .map(|value| egui_plot::GridMark { value, step_size: 0.3 })
            .collect()
    };
    let shown = plots::fixed(ui, "error against time", [first - 0.25, last + 0.25], [-0.12 * worst, 1.15 * worst])
        .x_grid_spacer(decades)
        .custom_x_axes(vec![plots::axis(AxisHints::new_x(), &tr!("time to a finished picture, in ms"), |mark| {
            digits(10_f64.powf(mark.value), 1)
        })])
        .custom_y_axes(vec![plots::axis(AxisHints::new_y(), &tr!("error, in %"), plots::decimal).min_thickness(26.0)])
        .allow_zoom(false)
        .allow_scroll(false)
        .show(ui, |_| ());
    let (painter, palette) = (ui.painter_at(*shown.transform.frame()), ui.palette());
    for (number, contender) in (1..).zip(CONTENDERS.iter()) {
        let Some([x, y]) = results.iter().find(|it| it.technique == contender.name).and_then(point) else { continue };
        let place = shown.transform.position_from_point(&PlotPoint::new(x, y));
        painter.circle(place, 8.0, palette.chosen, Stroke::new(1.0, palette.strong));
        painter.text(
            pos2(place.x, place.y + 0.5),
            Align2::CENTER_CENTER,
            number,
            FontId::proportional(11.0),
            palette.strong,
        );
    }
}
