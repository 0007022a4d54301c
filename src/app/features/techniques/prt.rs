//! The chosen pixel's transfer, the sky, and their product.

use glam::Vec3;

use super::section::{Actions, Section, albedo, control, result};
use super::spheres;
use crate::app::features::inspection::context::ViewContext;
use crate::app::prelude::*;
use crate::render::techniques::prt;
use crate::render::{Needs, Source};
use crate::scene::Camera;
use crate::trace::{Crop, evaluate_harmonics};

pub const SECTION: Section = Section {
    error: Some(("transfer-error", transfer_error)),
    ..Section::new(Settings::has_transfer, show, ("prt", "Nothing may move"))
};

fn show(ui: &mut Ui, cx: &ViewContext, mut actions: Actions) {
    heading(ui, tr!("Precomputed radiance transfer"));
    control(ui, cx, Key::EnvironmentRotation, &mut actions);
    let found = cx.ask_about_pixel(prt::probe);
    let Some((albedo, found)) = albedo(ui, cx).zip(found) else { return };
    let side = (ui.available_width() / 3.0 - 18.0).min((ui.available_height() - 120.0).max(56.0));
    let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), side + 20.0), Sense::hover());
    response.on_hover_text(tr!("Each disc shows all directions. Its middle points at the camera, and its top is up."));
    let lens = Camera::of(&cx.engine.inputs().settings).lens();
    // An open surface's transfer is cos θ / π.
    let transfer = |way| std::f32::consts::PI * evaluate_harmonics(&found.transfer, way);
    let sky = |way| evaluate_harmonics(&found.sky, way) / (0.5 * found.sky[0].max_element()).max(1e-20);
    let product = |way| transfer(way) * sky(way);
    let discs: [(String, &dyn Fn(Vec3) -> Vec3); 3] =
        [(tr!("transfer"), &transfer), (tr!("sky"), &sky), (tr!("their product"), &product)];
    for (index, (title, light)) in discs.into_iter().enumerate() {
        let centre = room.min + vec2(room.width() * (index as f32 + 0.5) / 3.0, 0.5 * side);
        spheres::paint_sphere(ui.painter(), centre, 0.5 * side, &lens, light);
        let (painter, muted) = (ui.painter(), ui.palette().muted);
        painter.text(
            egui::pos2(centre.x, room.bottom()),
            Align2::CENTER_BOTTOM,
            title,
            FontId::proportional(12.0),
            muted,
        );
        painter.text(
            centre + vec2(room.width() / 6.0, 0.0),
            Align2::CENTER_CENTER,
            ["×", "=", ""][index],
            FontId::proportional(16.0),
            muted,
        );
    }
    result(ui, tr!("The dot product of their nine numbers is"), found.dot_product());
    result(ui, tr!("With the albedo, it gives"), albedo * found.dot_product().max(Vec3::ZERO));
}

/// The error is known only while a view has the true light traced.
fn transfer_error(cx: &ViewContext) -> Option<f64> {
    if !cx.engine.needs().contains(Needs::OWN_TRUTH) {
        return None;
    }
    let statistics = |name| {
        let whole = Crop::whole(cx.engine.inputs().size);
        cx.queries.statistics(name, cx.engine, &Source::Live(name.parse().ok()?), whole).map(|(found, _)| found)
    };
    let (error, truth) = (statistics("transfer-error")?.mean_size, statistics("true-transfer")?.mean_size);
    (truth > 0.0).then(|| f64::from(error / truth))
}
