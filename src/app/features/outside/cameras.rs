//! Where the outside view's camera stands until the user moves it.

use glam::DVec3;

use crate::app::session::context::PanelContext;
use crate::render::Cascades;
use crate::scene::{Camera, Lens};
use crate::trace::Ray;

/// How deep the first camera's frustum is drawn.
pub fn frustum_depth(cx: &PanelContext) -> f64 {
    let camera = Camera::of(&cx.engine.inputs().settings);
    let farthest = f64::from(cx.queries.depths(cx.engine)[1]);
    if farthest > 0.0 {
        farthest.min(4.0 * camera.distance().max(0.25 * farthest))
    } else {
        camera.distance().max(1e-9)
    }
}

/// From the side and above, with the first camera and all that it sees in the frame.
pub fn overview(cx: &PanelContext, show_sun: bool) -> Camera {
    let (first, reach) = (Camera::of(&cx.engine.inputs().settings), frustum_depth(cx));
    let lens = first.lens();
    if show_sun {
        let corners = Cascades::finest_corners(cx.engine.inputs());
        let (target, across) =
            (corners[0].midpoint(corners[7]), Lens::along(cx.session.settings.light_direction).right);
        let aside = across * across.dot(-lens.forward).signum() + 0.3 * (DVec3::Y - lens.forward);
        return Camera::new(target + 1.35 * corners[0].distance(corners[7]) * aside.normalize(), target, 45.0);
    }
    let target = first.position + 0.58 * reach * lens.forward;
    let aside = (lens.right - 0.6 * lens.forward + 0.55 * lens.up).normalize();
    Camera::new(target + aside * reach * (0.85 + 0.5 * first.spread().min(3.0)), target, 45.0)
}

/// Square on to the plane through the ray and the first camera, in which all its depth tests happen.
pub fn beside(ray: &Ray, cx: &PanelContext) -> Camera {
    let first = Camera::of(&cx.engine.inputs().settings);
    let length = f64::from(ray.distance.max(ray.true_hit().map_or(0.0, |hit| hit.distance)))
        .max(0.02 * cx.scene().subject_size());
    let (way, target) = (ray.direction.as_dvec3(), ray.point_at(length as f32 / 2.0));
    let to_camera = (first.position - target).normalize_or(DVec3::Z);
    let across = way.cross(to_camera).normalize_or(first.lens().right);
    let facing =
        cx.trace().and_then(|trace| trace.surface.as_ref()).map_or(DVec3::Y, |surface| surface.normal.as_dvec3());
    let side = if across.dot(facing + first.lens().right.reject_from(way) * 0.1 + DVec3::Y * 0.2) < 0.0 {
        -across
    } else {
        across
    };
    Camera::new(target + (side + 0.6 * to_camera).normalize() * 2.0 * length, target, 45.0)
}
