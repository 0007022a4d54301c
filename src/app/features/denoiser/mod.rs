//! What the denoiser does: its views, and the weights that it gives the chosen pixel's neighbours.

use egui::{Mesh, UiBuilder};

use crate::app::features::channels;
use crate::app::features::channels::CAPTION_HEIGHT;
use crate::app::features::inspection::context::ViewContext;
use crate::app::features::inspection::view::ViewAction;
use crate::app::prelude::*;
use crate::app::ui::marks::outline;
use crate::app::ui::placement::Placement;
use crate::app::ui::theme::DARK;
use crate::render::{Source, VIEWS, ViewGroup};
use crate::trace::{Crop, FilterWeights};

pub fn show(ui: &mut Ui, cx: &ViewContext, actions: &mut impl Emit<ViewAction>) {
    if !cx.session.settings.denoises() {
        return hint(
            ui,
            &tr!(
                "Nothing is being filtered. That takes the Indirect and Denoise passes, random rays, and our own shader."
            ),
        );
    }
    let room = ui.max_rect();
    let (views, weights) = room.split_left_right_at_x(room.right() - (room.height() + 20.0).min(0.3 * room.width()));
    let mut strip = ui.new_child(UiBuilder::new().max_rect(views));
    channels::tiles(&mut strip, cx, |view| view.name == "indirect" || view.group == ViewGroup::Denoiser, actions);
    close_up(ui, cx, weights);
}

pub fn weights(cx: &PanelContext) -> Option<std::rc::Rc<FilterWeights>> {
    cx.queries.weights(cx.engine, cx.session.selection.pixel(cx.engine.inputs().size))
}

/// The normals around the chosen pixel, with its weights and a caption.
pub fn close_up(ui: &Ui, cx: &ViewContext, tile: Rect) {
    let above = tile.with_max_y(tile.bottom() - CAPTION_HEIGHT);
    let room = Rect::from_center_size(above.center(), egui::Vec2::splat(above.size().min_elem()));
    let Some(weights) = weights(cx).filter(|_| room.width() > 4.0) else { return };
    let placement =
        Placement::around(cx.engine.inputs().size, room, weights.pixel.centre(), weights.radius as f32 + 0.5);
    let place = ui.scope_id().with("weights");
    cx.paint(ui, placement, place, Source::Live("normal".parse().unwrap_or(&VIEWS[0])), room);
    ui.painter().rect_filled(room, 0.0, Color32::from_black_alpha(150));
    paint_weights(&ui.painter_at(room), placement, &weights);
    outline(&ui.painter_at(room), placement.area(Crop::of(weights.pixel)));

    let count = format_number(weights.pixels_worth().round());
    let caption = tr!("Weights: %{count} px", count);
    ui.painter().text(
        tile.center_bottom(),
        Align2::CENTER_BOTTOM,
        &caption,
        FontId::proportional(12.0),
        ui.palette().muted,
    );
    let response = ui.interact(tile, place, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, &caption));
    response.on_hover_text(tr!(
        "The brighter a neighbour, the more of its light the chosen pixel takes. Together they are worth %{count} pixels' rays. The filter has faded by %{share}.",
        count,
        share = percent(weights.plain_share.into())
    ));
}

/// On the scale of the heaviest neighbour, or of a hundredth of the pixel's own weight once the filter has all but gone.
pub fn paint_weights(painter: &Painter, placement: Placement, weights: &FilterWeights) {
    let scaled = weights.shares().map(|(offset, share)| if offset == glam::IVec2::ZERO { 0.01 * share } else { share });
    let (most, mut mesh) = (scaled.fold(1e-9, f32::max), Mesh::default());
    for (offset, share) in weights.shares() {
        let corner = placement.point((weights.pixel.as_ivec2() + offset).as_vec2());
        let colour = DARK.ray.gamma_multiply((share / most).min(1.0).sqrt());
        mesh.add_colored_rect(Rect::from_min_size(corner, placement.scale()), colour);
    }
    painter.add(mesh);
}
