//! What has become of the particles.

use super::section::{Actions, Section};
use crate::app::features::inspection::context::ViewContext;
use crate::app::prelude::*;
use crate::app::ui::marks::paint_mark;
use crate::app::ui::placement::Placement;
use crate::app::ui::theme::{DARK, Glyph};
use crate::render::techniques::particles::{self, Particle};
use crate::trace::{Fate, Verdict};

pub const SECTION: Section = Section {
    error: None,
    ..Section::new(|settings| settings.particles_enabled, show, ("limits", "Particles fall through"))
};

fn nearest_to_chosen(particles: &[Particle], cx: &PanelContext) -> Option<Particle> {
    let chosen = cx.session.selection.pixel(cx.engine.inputs().size).centre();
    let in_front = particles.iter().filter(|particle| particle.screen.z > 0.0);
    let distance = |particle: &Particle| particle.screen.truncate().distance(chosen);
    in_front.min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
}

/// Rings the particle that the Technique panel speaks of.
pub fn paint_nearest(painter: &Painter, placement: Placement, cx: &PanelContext) {
    if let Some(particle) = cx.ask_about_pixel(particles::probe).and_then(|all| nearest_to_chosen(&all, cx)) {
        paint_mark(painter, placement.point(particle.screen.truncate()), 9.0, (Glyph::Ring, DARK.ray));
    }
}

fn show(ui: &mut Ui, cx: &ViewContext, _: Actions) {
    heading(ui, tr!("Particles"));
    let Some(particles) = cx.ask_about_pixel(particles::probe) else { return };
    if cx.engine.inputs().settings.particles_marks && cx.engine.inputs().tracing.is_ready() {
        let count = |fate| particles.iter().filter(|particle| particle.fell_through() == Some(fate)).count();
        let all = particles.len();
        let off_screen =
            tr!("%{count} of %{all} fell through a surface that is off screen.", count = count(Fate::OffScreen), all);
        let hidden = tr!("%{count} of %{all} fell through a surface that is hidden.", count = count(Fate::Hidden), all);
        for (verdict, words) in [(Verdict::OffScreen, off_screen), (Verdict::Hidden, hidden)] {
            ui.horizontal_wrapped(|ui| {
                let (room, _) = ui.allocate_exact_size(egui::Vec2::splat(13.0), egui::Sense::hover());
                paint_mark(ui.painter(), room.center(), 5.5, (Glyph::Ring, theme::rgb(verdict.colour())));
                ui.label(words);
            });
        }
    }
    let Some(particle @ Particle { age, bounces, screen, scene_depth, .. }) = nearest_to_chosen(&particles, cx) else {
        return;
    };
    let life = tr!(
        "The particle nearest to the chosen pixel has an age of %{age} frames and a bounce count of %{bounces}.",
        age,
        bounces
    );
    ui.label(life);
    ui.label(match scene_depth > 0.0 {
        true => tr!(
            "Its depth is %{depth}, and the depth buffer holds %{scene} there.",
            depth = format_number(screen.z),
            scene = format_number(scene_depth)
        ),
        false => tr!("The depth buffer holds nothing there, so nothing can stop it."),
    });
    if particle.fell_through().is_some() {
        ui.label(tr!("It has passed through a surface that the depth buffer does not hold."));
    }
}
