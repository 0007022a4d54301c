//! The legend under the picture: what it is, and what its colours mean.

use egui::Mesh;
use glam::Vec3;

use crate::app::features::inspection::context::ViewContext;
use crate::app::features::settings::SettingsAction;
use crate::app::prelude::*;
use crate::app::ui::{legend, not_ready};
use crate::render::{Extent, Legend, Source};
use crate::settings::TOP_PYRAMID_LEVEL;
use crate::trace::{Crop, Pixel};

/// While the pointer is over a pixel of a source, its value takes the place of the units.
pub fn show(
    ui: &mut Ui,
    room: Rect,
    cx: &ViewContext,
    pointed: Option<(&Source, Pixel)>,
    actions: &mut impl Emit<SettingsAction>,
) {
    let (source, inputs) = (cx.source_on_show(), cx.engine.inputs());
    let (view, tone) = (source.shown_as(), cx.inspection.tone(&source));
    let legend = view.legend(inputs);
    legend::strip(ui, room, if matches!(legend, Legend::Swatches(_)) { 720.0 } else { 600.0 }, |ui| {
        let channel = tone.channel.and_then(|channel| view.parts.names().get(usize::from(channel)));
        let name = [cx.session.name_of(&source)].into_iter().chain(channel.map(|name| name.to_string()));
        ui.label(RichText::new(name.collect::<Vec<_>>().join(" · ")).heading().size(13.0))
            .on_hover_text(tr!(source.first().help));
        ui.add_space(6.0);
        if matches!(source.first().extent, Extent::Cells) && cx.in_figure {
            ui.label(format!("{} {}", tr!("level"), cx.session.settings.picture_pyramid_level));
        } else if matches!(source.first().extent, Extent::Cells) {
            let mut level = cx.session.settings.picture_pyramid_level;
            ui.spacing_mut().slider_width = 70.0;
            if ui.add(egui::Slider::new(&mut level, 0..=TOP_PYRAMID_LEVEL).text(tr!("level"))).changed() {
                actions.emit(SettingsAction::Set(Key::PicturePyramidLevel, level.into()));
            }
            ui.add_space(6.0);
        }
        let reading = pointed.map(|(source, pixel)| reading(cx, source, pixel));
        let stops = match legend {
            Legend::Swatches(entries) => {
                entries.into_iter().for_each(|(name, colour)| legend::swatch(ui, theme::rgb(colour), tr!(name)));
                return reading.into_iter().for_each(|reading| _ = ui.add(egui::Label::new(reading).truncate()));
            }
            Legend::Ramp(stops) => stops,
        };
        let [low, high] = tone.ends(view, inputs, cx.queries.depths(cx.engine));
        ui.label(end(low));
        let (rect, _) = ui.allocate_exact_size(vec2(72.0, 10.0), Sense::hover());
        ui.painter().add(ramp(rect, stops.map(theme::rgb)));
        ui.painter().rect_stroke(rect, 0.0, (1.0, ui.palette().line), egui::StrokeKind::Outside);
        ui.label(end(high));
        ui.add_space(4.0);
        let error = cx.probe.explanation().and_then(|explanation| explanation.of_truth(explanation.error));
        let about = match error.filter(|_| source == Source::Live(view) && view.name == "error") {
            Some(error) => tr!("in all, off by %{share} of the true bounce", share = percent(error)),
            None => tr!(view.space),
        };
        let units = RichText::new(format!("{}  ·  {about}", tr!(view.unit))).weak();
        ui.add(egui::Label::new(reading.map_or(units, RichText::new)).truncate());
    });
}

fn reading(cx: &ViewContext, source: &Source, pixel: Pixel) -> String {
    let values = cx.queries.values("pointed", cx.engine, source, Crop::of(pixel)).filter(|values| values.has(pixel));
    let value = match values.filter(|_| !source.needs().exceeds_the_picture() || cx.engine.has_values(source.needs())) {
        Some(values) => values.at(pixel).map_or(tr!("Background"), end),
        None => not_ready::MARK.into(),
    };
    // The dot keeps the pixel's x apart from the number that ends the colour bar.
    format!("·  {pixel}:  {value}")
}

fn end(value: Vec3) -> String {
    if value.min_element() == value.max_element() {
        format_number(value.x)
    } else {
        format!("({})", format_vector(value))
    }
}

fn ramp(rect: Rect, stops: [Color32; 5]) -> Mesh {
    let mut mesh = Mesh::default();
    for (index, colour) in (0_u32..).zip(stops) {
        let x = egui::lerp(rect.x_range(), index as f32 / 4.0);
        mesh.colored_vertex(pos2(x, rect.top()), colour);
        mesh.colored_vertex(pos2(x, rect.bottom()), colour);
        if let Some(before) = (2 * index).checked_sub(2) {
            mesh.add_triangle(before, before + 1, before + 2);
            mesh.add_triangle(before + 1, before + 2, before + 3);
        }
    }
    mesh
}
