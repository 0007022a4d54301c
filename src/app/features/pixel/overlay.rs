//! Marks in the picture where the part of the account under the pointer comes from.

use glam::DVec3;

use crate::app::features::denoiser;
use crate::app::prelude::*;
use crate::app::ui::marks::{HALO, clipped, paint_dashes, paint_line, paint_tag};
use crate::app::ui::placement::Placement;
use crate::app::ui::pointed;
use crate::app::ui::theme::DARK;
use crate::scene::Camera;
use crate::settings::Term;
use crate::trace::{Part, Verdict};

/// Says whether a part is pointed at that has something to show.
pub fn paint(painter: &Painter, placement: Placement, cx: &PanelContext) -> bool {
    let (Some(part), Some(trace)) = (pointed::get::<Part>(painter.ctx()), cx.trace()) else { return false };
    let (Some(surface), settings) = (&trace.surface, &cx.engine.inputs().settings) else { return false };
    let (placement, camera) = (Placement { size: trace.size, ..placement }, Camera::of(settings));
    let (start, size) = (placement.point(trace.pixel.centre()), trace.size.as_vec2());
    // The end of a line of so many depths, which is cut short where it would pass the camera or leave the picture.
    let toward = |way: DVec3| {
        let approach = -way.dot(camera.lens().forward) / f64::from(surface.depth);
        let point = surface.position + way * if approach > 0.9 { 0.9 / approach } else { 1.0 };
        let end = camera.project(point).map_or(start, |offset| placement.point(0.5 * size + offset.as_vec2() * size.y));
        clipped([start, end], placement.seen().shrink(24.0)).map_or(end, |line| line[1])
    };
    let point_at = |way: DVec3, name: String| {
        paint_line(painter, [start, toward(way)], 2.2, DARK.ray);
        paint_tag(painter, toward(way), Align2::CENTER_CENTER, name);
    };
    let reach = 0.25 * f64::from(surface.depth);
    match part {
        Part::Term(Term::DirectDiffuse | Term::DirectSpecular) => {
            point_at(-reach * settings.light_direction.normalize(), tr!("to the sun"))
        }
        Part::Lamp(index) => {
            let light = surface.lamps.get(index);
            let lamp = light.and_then(|light| cx.scene().lamps_under(settings).nth(light.number - 1));
            light
                .zip(lamp)
                .into_iter()
                .for_each(|(light, lamp)| point_at(lamp.position - surface.position, light.label.clone()));
        }
        Part::Term(Term::EnvironmentSpecular) => {
            let sight = (surface.position - camera.position).normalize();
            point_at(reach * sight.reflect(surface.normal.as_dvec3()), tr!("the sky that it mirrors"));
        }
        Part::Term(Term::EnvironmentDiffuse | Term::Transfer) => {
            for ray in trace.rays.iter().filter(|ray| ray.verdict == Some(Verdict::RightMiss)) {
                paint_dashes(painter, [start, toward(reach * ray.direction.as_dvec3())], DARK.surface, 4.0);
            }
            point_at(reach * surface.normal.as_dvec3(), tr!("the open sky"));
        }
        Part::Rays => {
            let brightest =
                trace.rays.iter().map(|ray| ray.contribution.element_sum()).fold(f32::MIN_POSITIVE, f32::max);
            for (ray, hit) in trace.rays.iter().filter_map(|ray| Some((ray, ray.hit_pixel?))) {
                let (end, share) = (placement.point(hit.centre()), ray.contribution.element_sum() / brightest);
                if share > 0.0 {
                    paint_line(painter, [start, end], 1.0, DARK.ray);
                    painter.circle(end, 2.0 + 8.0 * share.sqrt(), DARK.ray, Stroke::new(1.5, HALO));
                }
            }
        }
        Part::Denoiser => {
            denoiser::weights(cx).into_iter().for_each(|weights| denoiser::paint_weights(painter, placement, &weights))
        }
        Part::OtherLamps | Part::Term(_) => return false,
    }
    true
}
