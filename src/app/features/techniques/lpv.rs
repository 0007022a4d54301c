//! The cells of the light propagation volume that the chosen pixel reads.

use egui::Mesh;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

use super::section::{Actions, Projection, Section, albedo, control, result};
use super::spheres::{SECTORS, direction, encoded};
use crate::app::features::inspection::context::ViewContext;
use crate::app::features::settings::SettingsAction;
use crate::app::prelude::*;
use crate::app::ui::marks::{paint_line, paint_mark};
use crate::app::ui::theme::{DARK, Glyph};
use crate::render::techniques::lpv::probe;
use crate::scene::{Camera, Lens};

pub const SECTION: Section =
    Section { paint_in_scene: paint_cells, ..Section::new(Settings::has_lpv, show, ("volumes", "Through the wall")) };

fn show(ui: &mut Ui, cx: &ViewContext, mut actions: Actions) {
    heading(ui, tr!("Light propagation volume"));
    control(ui, cx, Key::LpvSteps, &mut actions);
    let steps = cx.engine.inputs().settings.propagation_steps();
    ui.horizontal(|ui| {
        let set = |steps: u32| SettingsAction::Set(Key::LpvSteps, steps.into());
        button(
            ui,
            Button::new(tr!("Start again")),
            &tr!("Show the light as it is put into the grid"),
            set(0),
            &mut actions,
        );
        button(
            ui,
            Button::new(tr!("One more step")),
            &tr!("Let each cell hand its light on once"),
            set((steps + 1).min(128)),
            &mut actions,
        );
    });
    let Some((albedo, cells)) = albedo(ui, cx).zip(cx.ask_about_pixel(probe::cells)) else { return };
    ui.label(tr!(
        "The pixel blends these eight cells. Each lobe shows which way the cell's light travels, as the camera sees it."
    ));
    let side = (ui.available_width() / 4.0).min(((ui.available_height() - 80.0) / 2.0 - 16.0).max(40.0));
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * (side + 16.0)), Sense::hover());
    let lens = Camera::of(&cx.engine.inputs().settings).lens();
    let peaks = cells
        .iter()
        .flat_map(|cell| cell.radiance)
        .map(|it| 0.283 * it.x + 0.489 * Vec3::new(it.y, it.z, it.w).length());
    let (most, pitch) = (peaks.fold(1e-20, f32::max), room.size() / vec2(4.0, 2.0));
    for (index, cell) in cells.iter().enumerate() {
        let tile = Rect::from_min_size(room.min + vec2((index % 4) as f32, (index / 4) as f32) * pitch, pitch);
        let centre = tile.center_top() + vec2(0.0, 0.5 * side);
        paint_lobe(ui.painter(), centre, 0.46 * side, &lens, |way| cell.radiance_along(way) / most);
        let words = tr!("weight %{weight}", weight = percent(cell.weight.into()));
        ui.painter().text(
            tile.center_bottom(),
            Align2::CENTER_BOTTOM,
            words,
            FontId::proportional(11.0),
            ui.palette().muted,
        );
    }
    result(
        ui,
        tr!("With the albedo, they give"),
        albedo * cells.iter().map(|cell| cell.weight * cell.light).sum::<Vec3>(),
    );
}

/// Draws a line to each cell's centre, which is thicker the more that cell counts.
fn paint_cells(painter: &Painter, cx: &PanelContext, place: Projection) {
    let start = cx.trace().and_then(|trace| place(trace.surface.as_ref()?.position));
    let Some((cells, start)) = cx.ask_about_pixel(probe::cells).zip(start) else { return };
    for (cell, centre) in cells
        .iter()
        .filter_map(|cell| Some((cell, place(cx.engine.inputs().scene.data.world_from_local(cell.centre))?)))
    {
        paint_line(painter, [start, centre], 0.6 + 4.0 * cell.weight, DARK.ray);
        paint_mark(painter, centre, 3.0, (Glyph::Square, DARK.ray));
    }
}

/// A polar plot in the picture's plane, which reaches `radius` where the light is 1.
fn paint_lobe(painter: &Painter, centre: Pos2, radius: f32, lens: &Lens, light: impl Fn(Vec3) -> Vec3) {
    let (mut mesh, mut outline) = (Mesh::default(), Vec::new());
    mesh.colored_vertex(centre, Color32::from_gray(60));
    for sector in 0..=SECTORS {
        let way = Vec2::from_angle(TAU * sector as f32 / SECTORS as f32);
        let light = light(direction(lens, way, 0.0)).max(Vec3::ZERO);
        let point = centre + radius * light.max_element().min(1.0) * vec2(way.x, -way.y);
        mesh.colored_vertex(point, encoded(light / light.max_element().max(1e-20)));
        outline.push(point);
        if sector > 0 {
            mesh.add_triangle(0, sector, sector + 1);
        }
    }
    painter.circle_stroke(centre, radius, Stroke::new(1.0, painter.palette().line));
    painter.add(mesh);
    painter.add(egui::Shape::line(outline, Stroke::new(1.0, painter.palette().muted)));
}

#[test]
fn the_section_shows_the_pixels_cells() {
    assert!(crate::app::tests::technique_panel_with("indirect.technique", "lpv").says("eight cells"));
}
