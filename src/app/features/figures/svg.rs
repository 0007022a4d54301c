//! egui's shapes as SVG. Words stay text, and only textures and gradients become pixels.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use egui::epaint::{ClippedShape, ColorMode, TextShape};
use egui::{FontFamily, Mesh};
use image::{RgbaImage, imageops};

use crate::app::prelude::*;
use crate::engine::encode_png;

fn is_raster(mesh: &Mesh) -> bool {
    let is_shaded = |corners: &[u32]| {
        corners.iter().any(|&it| mesh.vertices[it as usize].color != mesh.vertices[corners[0] as usize].color)
    };
    mesh.texture_id != egui::TextureId::default() || mesh.indices.chunks(3).any(is_shaded)
}

/// The shapes that must be drawn as pixels.
pub fn rasters(shapes: &[ClippedShape]) -> Vec<ClippedShape> {
    shapes.iter().filter(|it| matches!(&it.shape, Shape::Mesh(mesh) if is_raster(mesh))).cloned().collect()
}

/// `size` is in points, and `pixels` is the whole figure with only its [`rasters`] drawn.
pub fn write(shapes: &[ClippedShape], size: Vec2, pixels: &RgbaImage) -> Result<String> {
    let (width, height) = pixels.dimensions();
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {} {}\" font-family=\"Inter, Helvetica, Arial, sans-serif\" xml:space=\"preserve\">\n",
        size.x, size.y
    );
    let whole = Rect::from_min_size(Pos2::ZERO, size);
    for (number, group) in shapes.chunk_by(|a, b| a.clip_rect == b.clip_rect).enumerate() {
        let clip = group[0].clip_rect.intersect(whole);
        if clip.is_positive() {
            writeln!(
                svg,
                "<clipPath id=\"c{number}\"><rect {}/></clipPath><g clip-path=\"url(#c{number})\">",
                place(clip)
            )?;
            group.iter().try_for_each(|it| shape(&mut svg, &it.shape, clip, pixels, width as f32 / size.x))?;
            svg += "</g>\n";
        }
    }
    Ok(svg + "</svg>\n")
}

fn place(rect: Rect) -> String {
    format!(
        "x=\"{:.2}\" y=\"{:.2}\" width=\"{:.2}\" height=\"{:.2}\"",
        rect.left(),
        rect.top(),
        rect.width(),
        rect.height()
    )
}

fn paint(attribute: &str, colour: Color32) -> String {
    match colour.to_srgba_unmultiplied() {
        [.., 0] => format!("{attribute}=\"none\""),
        [r, g, b, 255] => format!("{attribute}=\"#{r:02x}{g:02x}{b:02x}\""),
        [r, g, b, a] => {
            format!("{attribute}=\"#{r:02x}{g:02x}{b:02x}\" {attribute}-opacity=\"{:.3}\"", f32::from(a) / 255.0)
        }
    }
}

fn style(fill: Color32, stroke: Stroke) -> String {
    match stroke.is_empty() {
        true => paint("fill", fill),
        false => format!("{} {} stroke-width=\"{}\"", paint("fill", fill), paint("stroke", stroke.color), stroke.width),
    }
}

fn path(points: impl IntoIterator<Item = Pos2>) -> String {
    let points: Vec<_> =
        points.into_iter().filter(|it| it.is_finite()).map(|it| format!("{:.2} {:.2}", it.x, it.y)).collect();
    if points.is_empty() { String::new() } else { format!("M{}", points.join("L")) }
}

fn shape(svg: &mut String, it: &Shape, clip: Rect, pixels: &RgbaImage, scale: f32) -> Result<()> {
    match it {
        Shape::Vec(shapes) => shapes.iter().try_for_each(|it| shape(svg, it, clip, pixels, scale))?,
        _ if !it.visual_bounding_rect().intersects(clip) => {}
        Shape::Circle(it) => {
            // egui's stroke lies outside the radius.
            let (centre, radius) = (it.center, it.radius + 0.5 * it.stroke.width);
            writeln!(
                svg,
                "<circle cx=\"{:.2}\" cy=\"{:.2}\" r=\"{radius:.2}\" {}/>",
                centre.x,
                centre.y,
                style(it.fill, it.stroke)
            )?
        }
        Shape::LineSegment { points, stroke } => {
            writeln!(svg, "<path d=\"{}\" {}/>", path(*points), style(Color32::TRANSPARENT, *stroke))?
        }
        Shape::Path(it) => {
            let colour = if let ColorMode::Solid(colour) = it.stroke.color { colour } else { Color32::TRANSPARENT };
            let (end, stroke) = (if it.closed { "Z" } else { "" }, Stroke::new(it.stroke.width, colour));
            writeln!(svg, "<path d=\"{}{end}\" {}/>", path(it.points.iter().copied()), style(it.fill, stroke))?
        }
        Shape::Rect(it) => {
            let outward = match it.stroke_kind {
                StrokeKind::Inside => -0.5,
                StrokeKind::Middle => 0.0,
                StrokeKind::Outside => 0.5,
            };
            let rect = it.rect.expand(outward * it.stroke.width).intersect(clip.expand(20.0));
            if !rect.is_negative() {
                writeln!(svg, "<rect {} rx=\"{}\" {}/>", place(rect), it.corner_radius.nw, style(it.fill, it.stroke))?
            }
        }
        Shape::Text(it) => text(svg, it)?,
        Shape::Mesh(mesh) if is_raster(mesh) => {
            let rect = mesh.calc_bounds().intersect(clip);
            let [left, top, right, bottom] =
                [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|side| (side * scale).round() as u32);
            let crop = imageops::crop_imm(pixels, left, top, right.saturating_sub(left), bottom.saturating_sub(top))
                .to_image();
            if !crop.is_empty() {
                let data = BASE64_STANDARD.encode(encode_png(crop)?);
                writeln!(
                    svg,
                    "<image {} preserveAspectRatio=\"none\" xlink:href=\"data:image/png;base64,{data}\"/>",
                    place(rect)
                )?
            }
        }
        Shape::Mesh(mesh) => triangles(svg, mesh)?,
        _ => {}
    }
    Ok(())
}

/// Those of one colour make one path, so that no seams show between them.
fn triangles(svg: &mut String, mesh: &Mesh) -> Result<()> {
    let mut paths: Vec<(Color32, String)> = Vec::new();
    for corners in mesh.indices.chunks_exact(3) {
        let [a, mut b, mut c] = [0, 1, 2].map(|corner| mesh.vertices[corners[corner] as usize]);
        if (b.pos - a.pos).rot90().dot(c.pos - a.pos) < 0.0 {
            (b, c) = (c, b);
        }
        if paths.iter().all(|(colour, _)| *colour != a.color) {
            paths.push((a.color, String::new()));
        }
        paths
            .iter_mut()
            .filter(|(colour, _)| *colour == a.color)
            .for_each(|(_, all)| *all += &path([a.pos, b.pos, c.pos]));
    }
    Ok(paths.iter().try_for_each(|(colour, all)| writeln!(svg, "<path d=\"{all}\" {}/>", paint("fill", *colour)))?)
}

/// Each run gets the width that it has here, since the reader's font may be another.
fn text(svg: &mut String, shape: &TextShape) -> Result<()> {
    let job = &shape.galley.job;
    let mut formats = job.sections.iter().flat_map(|section| {
        let letters = job.text[section.byte_range.start.0..section.byte_range.end.0].chars();
        letters.filter(|&letter| letter != '\n').map(|_| &section.format)
    });
    let turn = match shape.angle {
        0.0 => String::new(),
        angle => format!(" transform=\"rotate({:.1} {:.2} {:.2})\"", angle.to_degrees(), shape.pos.x, shape.pos.y),
    };
    for row in &shape.galley.rows {
        let glyphs: Vec<_> = row.glyphs.iter().zip(formats.by_ref()).collect();
        for run in glyphs.chunk_by(|a, b| a.1 == b.1) {
            let (&(first, format), (last, _)) = (&run[0], &run[run.len() - 1]);
            let words: String = run.iter().map(|(glyph, _)| glyph.chr).filter(|letter| !letter.is_control()).collect();
            let words = words
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
                .replace(['\u{fffe}', '\u{ffff}'], "");
            let own = Some(format.color).filter(|&colour| colour != Color32::PLACEHOLDER);
            let colour =
                shape.override_text_color.or(own).unwrap_or(shape.fallback_color).gamma_multiply(shape.opacity_factor);
            let weight =
                if format.font_id.family == FontFamily::Name("strong".into()) { " font-weight=\"600\"" } else { "" };
            let (start, length) =
                (shape.pos + row.pos.to_vec2() + first.pos.to_vec2(), last.pos.x + last.advance_width - first.pos.x);
            writeln!(
                svg,
                "<text x=\"{:.2}\" y=\"{:.2}\" font-size=\"{}\" textLength=\"{length:.2}\" {}{weight}{turn}>{words}</text>",
                start.x,
                start.y,
                format.font_id.size,
                paint("fill", colour)
            )?;
        }
    }
    Ok(())
}
