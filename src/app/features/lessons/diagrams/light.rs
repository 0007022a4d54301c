//! Where the cosine and the π come from.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::canvas::{DiagramCanvas, SLIDER_HEIGHT, slider};
use crate::app::prelude::*;

/// A beam of fixed width, and the patch that it lights.
pub fn beam(ui: &mut Ui, height: f32) {
    const HALF_WIDTH: f32 = 18.0;
    const REACH: f32 = 92.0;
    let canvas = DiagramCanvas::new(ui, vec2(360.0, 140.0), height, tr!("A beam of light on a surface"));
    let (palette, foot) = (canvas.palette, canvas.rect.center_bottom() + vec2(30.0, -26.0));
    let theta_of = |way: Vec2| way.x.atan2(-way.y).clamp(-1.4, 1.4);
    let sun = canvas.handle(foot, vec2(1.0, -1.0), |way| REACH * Vec2::angled(theta_of(way) - FRAC_PI_2));
    let (theta, across) = (theta_of(sun), sun.normalized().rot90() * -HALF_WIDTH);
    let patch = [-1.0, 1.0].map(|side| foot + vec2(side * HALF_WIDTH / theta.cos(), 0.0));

    let corners = vec![patch[0], foot + sun - across, foot + sun + across, patch[1]];
    canvas.add(Shape::convex_polygon(corners, palette.ray.gamma_multiply(0.2), Stroke::NONE));
    canvas.line([pos2(canvas.rect.left(), foot.y), pos2(canvas.rect.right(), foot.y)], 1.5, palette.surface);
    canvas.line(patch, 6.0, palette.well.lerp_to_gamma(palette.ray, theta.cos().powf(1.0 / 2.2)));
    canvas.axis(foot, vec2(0.0, -70.0), "n", palette.muted);
    canvas.words(foot + 50.0 * Vec2::angled(theta / 2.0 - FRAC_PI_2), Align2::CENTER_CENTER, "θ".into(), palette.text);
    canvas.line(
        (0..=12).map(|index| foot + 40.0 * Vec2::angled(theta * index as f32 / 12.0 - FRAC_PI_2)),
        1.0,
        palette.text,
    );
    canvas.line([foot, foot + sun], 1.0, palette.ray);
    canvas.paint_handle(foot + sun);
    canvas.readout(0, &format!("θ = {:.0}°", theta.abs().to_degrees()), palette.text);
    canvas.readout(1, &format!("cos θ = {:.2}", theta.cos()), palette.ray);
    let words = tr!("the same light on %{times} times the area", times = format!("{:.2}", theta.cos().recip()));
    canvas.words(foot + vec2(0.0, 6.0), Align2::CENTER_TOP, words, palette.muted);
}

/// The hemisphere in rings, each above its shadow on the disc.
pub fn rings(ui: &mut Ui, height: f32) {
    const RADIUS: f32 = 84.0;
    const TILT: f32 = 0.3;
    let canvas =
        DiagramCanvas::new(ui, vec2(300.0, 170.0), height - SLIDER_HEIGHT, tr!("The hemisphere, cut into rings"));
    let count = slider(ui, "rings", tr!("Rings"), 3.0, 1.0..=60.0).round();
    let (palette, width) = (canvas.palette, FRAC_PI_2 / count);
    let centre = canvas.rect.right_top() + vec2(-RADIUS - 24.0, RADIUS + 8.0);
    let floor = centre + vec2(0.0, 46.0);
    let colour = |ring: u32| if ring.is_multiple_of(2) { palette.ray } else { palette.surface };

    let mut sum = 0.0;
    for ring in (0..count as u32).rev() {
        let [inner, middle, outer] = [0.0, 0.5, 1.0].map(|share| (ring as f32 + share) * width);
        sum += middle.cos() * TAU * middle.sin() * width;
        let shadow = RADIUS * outer.sin() * vec2(1.0, TILT);
        canvas.add(Shape::ellipse_filled(floor, shadow, palette.well.lerp_to_gamma(colour(ring), 0.55)));
        for side in [-1.0, 1.0] {
            let point = |theta: f32| centre + RADIUS * vec2(side * theta.sin(), -theta.cos());
            canvas.line((0..=8).map(|index| point(egui::lerp(inner..=outer, index as f32 / 8.0))), 4.0, colour(ring));
            if count <= 10.0 {
                canvas.line([point(outer), pos2(point(outer).x, floor.y)], 0.6, palette.muted);
            }
        }
    }
    canvas.readout(0, &tr!("rings: %{count}", count), palette.text);
    canvas.readout(1, &tr!("sum = %{sum}", sum = format!("{sum:.4}")), palette.ray);
    canvas.readout(2, "π = 3.1416", palette.muted);
}
