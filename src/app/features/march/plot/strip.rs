//! The picture's own pixels under the ray, along the plot's foot.

use super::transform::Transform;
use crate::app::features::inspection::context::ViewContext;
use crate::app::prelude::*;
use crate::app::services::pictures::Subject;
use crate::app::ui::widgets::{WHOLE_TEXTURE, pixels_in};
use crate::render::{DisplayTarget, Resampling, Source, VIEWS};
use crate::trace::Section;

pub const HEIGHT: f32 = 15.0;

pub fn paint(ui: &Ui, cx: &ViewContext, transform: &Transform, section: &Section, room: Rect) {
    let (painter, inputs) = (ui.painter_at(room), cx.engine.inputs());
    painter.rect_filled(room, 0.0, ui.palette().panel);
    let (corner, font) = (room.left_center() - egui::vec2(4.0, 0.0), egui::FontId::proportional(11.0));
    ui.painter().text(corner, egui::Align2::RIGHT_CENTER, tr!("picture"), font, ui.palette().muted);
    let first = section.points.first().map_or(0.0, |point| section.extent_of(point)[0]);
    let covered = room
        .with_min_x(transform.x(first).max(room.left()))
        .with_max_x(transform.x(section.border()).min(room.right()));
    if covered.width() < 1.0 {
        return;
    }
    // The trace may be of the picture as it was before a resize.
    let scale = inputs.size.as_vec2() / section.picture.as_vec2();
    let ends = [covered.left(), covered.right()].map(|x| section.line.screen_at(transform.pixels_at(x)) * scale);
    let is_usable = cx.session.view.extent.is_picture() && inputs.can_meet(cx.session.view.needs).is_ok();
    let source = Source::Live(if is_usable { cx.session.view } else { &VIEWS[0] });
    let target = DisplayTarget { resampling: Resampling::Along(ends), ..cx.inspection.display_target(source, inputs) };
    let size = Size::new(pixels_in(ui, room.size()).width, 1);
    let texture = cx.pictures.request(ui.scope_id().with("strip"), Subject::DisplayTarget(target), size, false);
    painter.image(texture, covered.with_min_y(covered.top() + 1.0), WHOLE_TEXTURE, Color32::WHITE);
}
