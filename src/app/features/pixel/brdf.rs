//! A polar plot of the chosen pixel's BRDF, lobe by lobe, with each lobe's directional albedo.

use strum::VariantArray;

use crate::app::prelude::*;
use crate::trace::palette::PURPLE;
use crate::trace::{BrdfPoint, Lobe, PixelSum};

const KEY_WIDTH: f32 = 128.0;

/// With the length of its dashes, so that colour is not the only sign.
fn style(lobe: Lobe, ui: &Ui) -> (Color32, f32) {
    let palette = ui.palette();
    match lobe {
        Lobe::Diffuse => (palette.surface, f32::INFINITY),
        Lobe::Sheen => (palette.legible(theme::rgb(PURPLE)), 2.0),
        Lobe::Specular => (palette.ray, f32::INFINITY),
        Lobe::Multiple => (palette.legible(theme::GREEN), 6.0),
        Lobe::Coat => (palette.legible(theme::VERMILION), 4.0),
    }
}

/// By the square root, so that the diffuse part shows beside a highlight.
pub fn show(ui: &mut Ui, sum: &PixelSum, height: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, "BRDF"));
    let painter = ui.painter_at(rect);
    let palette = ui.palette();
    let font = FontId::proportional(11.0);
    let plot = rect.with_max_x(rect.right() - KEY_WIDTH);
    let (centre, radius) = (plot.center_bottom() - vec2(0.0, 5.0), (plot.width() / 2.0 - 6.0).min(height - 24.0));
    let total = |point: &BrdfPoint| point.values.iter().sum::<f32>();
    let peak = sum.brdf.iter().map(total).fold(1e-9, f32::max);
    let at = |angle: f32, reach: f32| centre + radius * reach * Vec2::new(angle.sin(), -angle.cos());
    let curve = |value: &dyn Fn(&BrdfPoint) -> f32| -> Vec<Pos2> {
        sum.brdf.iter().map(|point| at(point.angle, (value(point).max(0.0) / peak).sqrt())).collect()
    };
    painter.rect_filled(rect, 4.0, palette.well);
    painter.add(Shape::closed_line(curve(&|_| peak), (1.0, palette.line)));
    painter.line_segment([centre, at(0.0, 1.0)], (1.0, palette.line));
    painter.line_segment([centre, at(-sum.eye_angle, 1.0)], (1.2, palette.text));
    painter.text(
        at(-sum.eye_angle, 0.8) + vec2(4.0, -2.0),
        Align2::LEFT_BOTTOM,
        tr!("eye"),
        font.clone(),
        palette.text,
    );
    let title = tr!("BRDF, peak %{peak}", peak = format_number(peak));
    painter.text(rect.left_top() + vec2(5.0, 2.0), Align2::LEFT_TOP, title, font.clone(), palette.muted);

    let mut y = rect.top() + 9.0;
    painter.text(
        pos2(rect.right() - 6.0, y),
        Align2::RIGHT_CENTER,
        tr!("directional albedo"),
        font.clone(),
        palette.muted,
    );
    let mut draw = |name: String, points: Vec<Pos2>, albedo: f32, (colour, dash): (Color32, f32)| {
        y += 15.0;
        for line in [points, vec![pos2(plot.right(), y), pos2(plot.right() + 15.0, y)]] {
            match dash.is_finite() {
                true => painter.extend(Shape::dashed_line(&line, (1.6, colour), dash, 2.5)),
                false => _ = painter.add(Shape::line(line, (1.6, colour))),
            }
        }
        painter.text(pos2(plot.right() + 20.0, y), Align2::LEFT_CENTER, name, font.clone(), palette.text);
        painter.text(
            pos2(rect.right() - 6.0, y),
            Align2::RIGHT_CENTER,
            percent(albedo.into()),
            font.clone(),
            palette.text,
        );
    };
    let lobes: Vec<_> = Lobe::VARIANTS.iter().copied().filter(|&lobe| sum.albedos[lobe as usize] > 1e-5).collect();
    if lobes.len() > 1 {
        draw(tr!("all lobes"), curve(&total), sum.albedos.iter().sum(), (palette.muted, f32::INFINITY));
    }
    for lobe in lobes {
        draw(lobe.label(), curve(&|point| point.values[lobe as usize]), sum.albedos[lobe as usize], style(lobe, ui));
    }
    response.on_hover_text(tr!(
        "How much light from each direction goes to the eye, by its square root. The directional albedo is the share of an even light from all around that does."
    ));
}
