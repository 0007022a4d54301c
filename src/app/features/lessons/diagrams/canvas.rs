//! What a figure is drawn on, and the slider under it.

use std::ops::RangeInclusive;

use egui::emath::TSTransform;
use egui::{Id, Response};

use crate::app::prelude::*;
use crate::app::ui::theme::Palette;
use crate::app::ui::widgets::{arrows, formula};

/// The room that a slider or a legend takes under a figure.
pub const SLIDER_HEIGHT: f32 = 28.0;

/// A figure is drawn in units of its own, and scaled to the room that it gets.
pub struct DiagramCanvas {
    /// In the figure's units, as is every place that the methods take.
    pub rect: Rect,
    pub palette: &'static Palette,
    screen_from_figure: TSTransform,
    painter: Painter,
    response: Response,
    /// The same wherever the figure is shown.
    id: Id,
}

impl DiagramCanvas {
    /// `size` is in the figure's units, and `height` is the most that it may take on screen.
    pub fn new(ui: &mut Ui, size: Vec2, height: f32, name: String) -> Self {
        let room = vec2(ui.available_width(), height).max(Vec2::splat(8.0));
        let scaling = (room / size).min_elem();
        let (room, response) = ui.allocate_exact_size(vec2(room.x, room.y.min(1.15 * scaling * size.y)), Sense::drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, &name));
        ui.painter().rect_filled(room, 6.0, ui.palette().well);
        Self {
            rect: Rect::from_min_size(Pos2::ZERO, size),
            palette: ui.palette(),
            screen_from_figure: TSTransform::new(room.center().to_vec2() - scaling * size / 2.0, scaling),
            painter: ui.painter_at(room),
            response,
            id: Id::unique(("figure", name)),
        }
    }

    /// Where the handle is, from `origin`. The pointer and the arrow keys move it, as far as `confine` lets them.
    pub fn handle(&self, origin: Pos2, first: Vec2, confine: impl Fn(Vec2) -> Vec2) -> Vec2 {
        let context = &self.response.ctx;
        let before = context.data(|data| data.get_temp(self.id)).unwrap_or(first) + 6.0 * arrows(&self.response);
        let pointer = self.response.interact_pointer_pos().map(|pointer| self.screen_from_figure.inverse() * pointer);
        let now = confine(pointer.map_or(before, |pointer| pointer - origin));
        context.data_mut(|data| data.insert_temp(self.id, now));
        self.response.clone().on_hover_cursor(egui::CursorIcon::Grab);
        now
    }

    pub fn paint_handle(&self, place: Pos2) {
        let (centre, scale) = (self.screen_from_figure * place, self.mark_scale());
        self.painter.circle(centre, 7.0 * scale, self.palette.chosen, (2.0, self.palette.strong));
    }

    /// Words, dots and lines grow less than the drawing does.
    fn mark_scale(&self) -> f32 {
        self.screen_from_figure.scaling.sqrt().clamp(0.9, 1.6)
    }

    pub fn add(&self, mut shape: Shape) {
        shape.transform(self.screen_from_figure);
        self.painter.add(shape);
    }

    pub fn line(&self, points: impl IntoIterator<Item = Pos2>, width: f32, colour: Color32) {
        let points = points.into_iter().map(|point| self.screen_from_figure * point).collect();
        self.painter.add(Shape::line(points, (width * self.mark_scale(), colour)));
    }

    pub fn dot(&self, place: Pos2, radius: f32, colour: Color32) {
        self.painter.circle_filled(self.screen_from_figure * place, radius * self.mark_scale(), colour);
    }

    /// Draws an axis with its name beyond its tip.
    pub fn axis(&self, from: Pos2, way: Vec2, name: &str, colour: Color32) {
        let (tip, along) = (from + way, way.normalized());
        self.line([from, tip], 1.2, colour);
        self.line([tip - 5.0 * along + 2.5 * along.rot90(), tip, tip - 5.0 * along - 2.5 * along.rot90()], 1.2, colour);
        self.words(tip + 9.0 * along, Align2::CENTER_CENTER, name.into(), colour);
    }

    /// The upper half of a circle, on its diameter.
    pub fn dome(&self, centre: Pos2, radius: f32) {
        let arc = (0..=40).map(|index| centre + radius * Vec2::angled(-std::f32::consts::PI * index as f32 / 40.0));
        self.line(arc.chain([centre + vec2(radius, 0.0)]), 1.0, self.palette.muted);
    }

    pub fn words(&self, place: Pos2, anchor: Align2, text: String, colour: Color32) {
        let font = FontId::proportional((12.0 * self.mark_scale()).round());
        self.painter.text(self.screen_from_figure * place, anchor, text, font, colour);
    }

    /// A line of the readout, at the top left.
    pub fn readout(&self, row: usize, text: &str, colour: Color32) {
        let scale = self.mark_scale();
        let corner = self.response.rect.min + vec2(10.0, 6.0 + 18.0 * row as f32) * scale;
        self.painter.galley(corner, self.painter.layout_job(formula(text, (12.5 * scale).round())), colour);
    }
}

/// A slider under a figure, with its value. Only the figure knows that value, and `key` names it.
pub fn slider(ui: &mut Ui, key: &str, name: String, first: f32, range: RangeInclusive<f32>) -> f32 {
    let id = Id::unique(("figure slider", key));
    let mut value = ui.data(|data| data.get_temp(id)).unwrap_or(first);
    ui.horizontal(|ui| {
        let (label, is_count) = (ui.label(name), *range.start() >= 1.0);
        ui.spacing_mut().slider_width = (ui.available_width() - 60.0).clamp(20.0, 520.0);
        let slider = egui::Slider::new(&mut value, range).logarithmic(is_count).smart_aim(false);
        ui.add(slider.fixed_decimals(if is_count { 0 } else { 2 })).labelled_by(label.id);
    });
    ui.data_mut(|data| data.insert_temp(id, value));
    value
}
