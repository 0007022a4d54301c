//! How stylised shading drew the chosen pixel: its band, its neighbours, and the test that made it an edge.

use super::section::{Actions, Section};
use crate::app::features::inspection::context::ViewContext;
use crate::app::prelude::*;
use crate::render::techniques::toon::{self, PixelStyle};

pub const SECTION: Section =
    Section { error: None, ..Section::new(Settings::is_stylised, show, ("stylised", "What the GBuffer cannot tell")) };

fn show(ui: &mut Ui, cx: &ViewContext, _: Actions) {
    heading(ui, tr!("Stylised shading"));
    let settings = &cx.engine.inputs().settings;
    let answer = cx.ask_about_pixel(toon::probe);
    let Some(Some(style)) = answer.as_deref() else {
        return hint(ui, &tr!("This pixel shows the background. Click a surface to see the numbers behind it."));
    };
    neighbours(ui, style);
    let (jump, angle) = (percent(settings.toon_depth_jump), format_number(settings.toon_crease_angle));
    ui.label(match () {
        () if !settings.toon_outlines => tr!("Outlines are switched off."),
        () if style.is_depth_edge() => {
            tr!("The depth test makes it an edge: a neighbour lies more than %{jump} behind it.", jump)
        }
        () if style.is_crease() => {
            tr!("The normal test makes it an edge: a neighbour is turned by more than %{angle}°.", angle)
        }
        () => tr!(
            "It is no edge. That would take a jump of %{jump} in depth, or of %{angle}° in the normal.",
            jump,
            angle
        ),
    });
    let tone = format_number(style.tone);
    let band = style.band as u32 + 1;
    let bands = settings.toon_bands;
    let inked = percent(style.hatching.into());
    ui.label(tr!(
        "Its tone of %{tone} is in band %{band} of %{bands}, and hatching inks %{inked} of it.",
        tone,
        band,
        bands,
        inked
    ));
}

fn neighbours(ui: &mut Ui, style: &PixelStyle) {
    const ROW_HEIGHT: f32 = 44.0;
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width().min(420.0), 3.0 * ROW_HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, tr!("Neighbours")));
    let painter = ui.painter_at(room);
    let palette = ui.palette();
    let pitch = room.size() / 3.0;
    for (index, neighbour) in style.neighbours.iter().enumerate().filter(|(index, _)| index % 2 == 1 || *index == 4) {
        let tile =
            Rect::from_min_size(room.min + vec2((index % 3) as f32, (index / 3) as f32) * pitch, pitch).shrink(1.5);
        let neighbour = Some(neighbour).filter(|it| it.depth > 0.0);
        let edge = match neighbour {
            _ if index == 4 => (1.5, palette.strong),
            Some(it) if it.is_crease != 0 && it.is_depth_edge == 0 => (2.5, palette.surface),
            Some(it) if it.is_depth_edge == 0 => (1.0, palette.line),
            _ => (2.5, theme::ORANGE),
        };
        painter.rect(tile, 4.0, palette.well, edge, StrokeKind::Inside);
        let lines = match neighbour {
            None => vec![tr!("background")],
            Some(it) => {
                let [r, g, b] = (127.5 * (it.normal + 1.0)).to_array().map(|part| part as u8);
                painter.circle_filled(tile.left_top() + vec2(11.0, 9.5), 4.0, Color32::from_rgb(r, g, b));
                let against = match index {
                    4 => tr!("this pixel"),
                    _ => tr!(
                        "%{jump} behind, %{angle}°",
                        jump = percent(it.jump.max(0.0).into()),
                        angle = it.angle.round()
                    ),
                };
                vec![
                    tr!("depth %{depth}", depth = format_number(it.depth)),
                    format_vector((100.0 * it.normal).round() / 100.0),
                    against,
                ]
            }
        };
        painter.text(tile.center(), Align2::CENTER_CENTER, lines.join("\n"), FontId::proportional(10.0), palette.text);
    }
    response.on_hover_text(tr!(
        "The chosen pixel and its four neighbours. Each has its depth, its normal, how far it lies behind the chosen pixel's plane, and the angle between their normals."
    ));
}

#[test]
fn the_section_names_the_pixels_edge_test_and_its_band() {
    let window = crate::app::tests::technique_panel_with("shading.model", "toon");
    assert!(window.says("It is no edge") && window.says("is in band"));
}
