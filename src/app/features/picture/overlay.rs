//! What is drawn over the picture: a region, a chart's titles, and the chosen pixel's rays, taps or weights.

use egui::Painter;

use crate::app::features::inspection::context::ViewContext;
use crate::app::features::{denoiser, march, pixel, shadows, techniques};
use crate::app::ui::marks::{outline, paint_tag};
use crate::app::ui::placement::Placement;
use crate::render::{CHART_TILE, Extent, ViewGroup};
use crate::scene::Camera;

const HINT_HEIGHT: f32 = 30.0;
/// The key would hide too much of a smaller picture.
const MIN_HEIGHT_FOR_KEY: f32 = 300.0;

pub fn paint(painter: &Painter, placement: Placement, cx: &ViewContext) {
    let session = cx.session;
    if let Some(region) = cx.inspection.region(session.view, placement.size) {
        outline(painter, placement.area(region));
    }
    if let Extent::Chart(titles) = session.view.extent {
        for (tile, title) in (0..).zip(titles) {
            let corner = placement.point(glam::uvec2(tile % 2, tile / 2).as_vec2() * CHART_TILE.as_vec2());
            paint_tag(painter, corner + egui::vec2(4.0, 4.0), egui::Align2::LEFT_TOP, tr!(title));
        }
    }
    if session.view.extent.is_picture() {
        march::overlay::paint_hovered(painter, placement, cx);
    }
    if session.view.extent.is_picture() && pixel::overlay::paint(painter, placement, cx) {
        return cx.mark_chosen(painter, placement, session.view, 6.0);
    }
    // A lesson's words speak of the chosen pixel, so its mark stays.
    if !session.show_rays && !cx.in_lesson {
        return;
    }
    if matches!(session.view.extent, Extent::ShadowMap) {
        if let Some(Some(test)) = shadows::test(cx).as_deref().filter(|_| session.show_rays) {
            shadows::paint_taps(painter, placement, test);
        }
    } else if session.view.name.starts_with("rsm-") && session.show_rays {
        techniques::rsm::paint_texels(painter, placement, cx);
    } else if session.view.group == ViewGroup::Denoiser {
        denoiser::weights(cx)
            .filter(|_| session.show_rays)
            .inspect(|weights| denoiser::paint_weights(painter, placement, weights));
    } else if session.show_rays && session.view.extent.is_picture() {
        let (camera, size) = (Camera::of(&cx.engine.inputs().settings), placement.size.as_vec2());
        let place = |point| Some(placement.point(0.5 * size + camera.project(point)?.as_vec2() * size.y));
        march::overlay::paint(painter, placement, cx);
        techniques::paint_in_scene(painter, cx, &place);
        shadows::sphere_trace::paint_spheres(painter, cx, place);
        techniques::particles::paint_nearest(painter, placement, cx);
        let has_room = cx.in_lecture || cx.in_figure || placement.seen().height() >= MIN_HEIGHT_FOR_KEY;

        if has_room && !cx.shows_ray_list && cx.engine.inputs().settings.technique().casts_rays() {
            let room = placement.seen();
            let foot = if super::is_untouched(cx) && !cx.in_figure { HINT_HEIGHT } else { 0.0 };
            march::overlay::paint_key(painter, room.with_max_y(room.bottom() - foot), cx);
        }
    }
    cx.mark_chosen(painter, placement, session.view, 6.0);
}
