//! The lamps' marks in the picture. A click chooses a lamp, and a drag moves it.

use glam::{DVec3, dvec2};

use super::LampAction;
use crate::app::prelude::*;
use crate::app::ui::marks::{HALO, paint_dashes, paint_line};
use crate::app::ui::placement::Placement;
use crate::scene::{Camera, Lamp};
use crate::settings::{LampEntry, LampKind};

/// More would hide the picture, so those that are further away get none.
const MAX_MARKS: usize = 32;
const RADIUS: f32 = 9.0;

pub fn show(ui: &Ui, placement: Placement, cx: &PanelContext, actions: &mut impl Emit<LampAction>) {
    let (scene, settings) = (cx.scene(), &cx.session.settings);
    if !cx.session.view.extent.is_picture() || !cx.shows_hints || cx.in_figure || scene.lamp_strength(settings) == 0.0 {
        return;
    }
    let camera = Camera::of(settings);
    let painter = ui.painter_at(placement.seen());
    let height = placement.rect.height();
    let place = |point: DVec3| {
        let offset = camera.project(point)?;
        Some(placement.rect.center() + vec2(offset.x as f32, offset.y as f32) * height).filter(|it| it.is_finite())
    };
    let in_sight = |(number, lamp): (usize, std::borrow::Cow<Lamp>)| {
        place(lamp.position)
            .filter(|&centre| placement.seen().contains(centre))
            .map(|it| (number, lamp.into_owned(), it))
    };
    let mut lamps: Vec<_> = (1..).zip(scene.lamps_under(settings)).filter_map(in_sight).collect();
    let is_chosen = |number: usize| settings.lamps_chosen == Some(number as u32);
    let rank = |(number, lamp, _): &(usize, Lamp, Pos2)| {
        if is_chosen(*number) { 0.0 } else { lamp.position.distance(camera.position) }
    };
    lamps.sort_by(|a, b| rank(a).total_cmp(&rank(b)));

    for (number, lamp, centre) in lamps.into_iter().take(MAX_MARKS).rev() {
        let (rect, label) = (Rect::from_center_size(centre, Vec2::splat(2.0 * RADIUS)), lamp.label(number));
        let response = ui.interact(rect, ui.scope_id().with(("lamp", number)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, tr!("The mark of %{label}", label)));
        let [r, g, b] = (lamp.colour.powf(1.0 / 2.2) * 200.0 + 55.0).to_array().map(|part| part as u8);
        let colour = if lamp.is_on { Color32::from_rgb(r, g, b) } else { Color32::GRAY };
        if is_chosen(number) || response.hovered() {
            let reach = 0.12 * lamp.position.distance(camera.position);
            for ends in outline(&lamp, reach).into_iter().filter_map(|[from, to]| Some([place(from)?, place(to)?])) {
                if lamp.is_on {
                    paint_line(&painter, ends, 1.2, colour)
                } else {
                    paint_dashes(&painter, ends, colour, 4.0)
                }
            }
        }
        painter.circle(centre, RADIUS, HALO, Stroke::new(if is_chosen(number) { 2.5 } else { 1.2 }, colour));
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            number,
            egui::FontId::proportional(if number < 100 { 10.5 } else { 8.0 }),
            colour,
        );

        let drag = response.drag_delta() / height;
        if drag != Vec2::ZERO {
            let depth = (lamp.position - camera.position).dot(camera.lens().forward);
            let shift = camera.ray(dvec2(drag.x.into(), drag.y.into())) - camera.lens().forward;
            let moved = LampEntry { position: Some(lamp.position + depth * shift), ..LampEntry::default() };
            actions.emit(LampAction::Change(number, moved.into()));
        }
        actions.emit_some(response.clicked().then_some(LampAction::Choose(number)));
        response
            .on_hover_cursor(egui::CursorIcon::Grab)
            .on_hover_text(tr!("%{label}. Click to choose it, or drag it.", label));
    }
}

/// The lines of a spot's cone, or of an area lamp's edges and the way that it faces.
fn outline(lamp: &Lamp, reach: f64) -> Vec<[DVec3; 2]> {
    let lens = lamp.lens();
    let closed =
        |points: Vec<DVec3>| (0..points.len()).map(move |index| [points[index], points[(index + 1) % points.len()]]);
    match lamp.kind {
        LampKind::Point => Vec::new(),
        LampKind::Area => closed(lamp.corners().collect())
            .chain([[lamp.position, lamp.position + 0.5 * reach * lens.forward]])
            .collect(),
        LampKind::Spot => {
            let (sine, cosine) = lamp.cone[1].to_radians().sin_cos();
            let rim =
                (0..24).map(|step| glam::DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 24.0) * sine);
            let rim: Vec<_> = rim
                .map(|it| lamp.position + reach * (lens.right * it.x + lens.up * it.y + lens.forward * cosine))
                .collect();
            rim.clone().into_iter().step_by(6).map(|point| [lamp.position, point]).chain(closed(rim)).collect()
        }
    }
}
