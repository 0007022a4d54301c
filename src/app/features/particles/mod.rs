//! Playing the particles, and what has become of them.

use egui::{Painter, Ui};

use crate::app::session::Session;
use crate::app::session::context::PanelContext;
use crate::app::ui::emit::Emit;
use crate::app::ui::marks::paint_mark;
use crate::app::ui::placement::Placement;
use crate::app::ui::tags::Tags;
use crate::app::ui::theme::{self, DARK, Glyph};
use crate::app::ui::widgets::heading;
use crate::settings::LAST_PARTICLE_FRAME;
use crate::trace::{Fate, Particle, Verdict, figure};

const FRAMES_A_SECOND: f64 = 30.0;

#[derive(Default)]
pub struct Particles {
    /// While they play: when the present frame was due.
    playing_since: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlayParticles(pub bool);

impl Particles {
    pub fn perform(&mut self, PlayParticles(plays): PlayParticles, context: &egui::Context) {
        self.playing_since = plays.then(|| context.input(|input| input.time));
    }

    pub fn is_playing(&self) -> bool {
        self.playing_since.is_some()
    }

    /// Frames that a slow adapter has no time for are left out. Paused particles ask for no repaint.
    pub fn update(&mut self, session: &mut Session, context: &egui::Context) {
        self.playing_since.take_if(|_| !session.settings.particles_enabled);
        let Some(since) = &mut self.playing_since else { return };
        let due = ((context.input(|input| input.time) - *since) * FRAMES_A_SECOND) as u32;
        *since += f64::from(due) / FRAMES_A_SECOND;
        let frame = &mut session.settings.particles_frame;
        *frame = frame.saturating_add(due) % (LAST_PARTICLE_FRAME + 1);
        context.request_repaint_after_secs(FRAMES_A_SECOND.recip() as f32);
    }

    pub fn tag(&self, tags: &mut Tags, cx: &PanelContext, actions: &mut impl Emit<PlayParticles>) {
        if cx.session.settings.particles_enabled {
            let label = if self.is_playing() { tr!("Pause") } else { tr!("Play") };
            tags.add_with_button(tags.plain(), tr!("Particles"), (label, PlayParticles(!self.is_playing())), actions);
        }
    }
}

fn nearest_to_chosen(particles: &[Particle], cx: &PanelContext) -> Option<Particle> {
    let chosen = cx.session.selection.pixel(cx.engine.inputs().size).centre();
    let in_front = particles.iter().filter(|particle| particle.depth > 0.0);
    in_front.min_by(|a, b| a.screen.distance(chosen).total_cmp(&b.screen.distance(chosen))).copied()
}

/// Rings the particle that the Technique panel speaks of.
pub fn paint_nearest(painter: &Painter, placement: Placement, cx: &PanelContext) {
    if let Some(particle) = cx.queries.particles(cx.engine).and_then(|all| nearest_to_chosen(&all, cx)) {
        paint_mark(painter, placement.point(particle.screen), 9.0, (Glyph::Ring, DARK.ray));
    }
}

pub fn explain(ui: &mut Ui, cx: &PanelContext) {
    heading(ui, tr!("Particles"));
    let Some(particles) = cx.queries.particles(cx.engine) else { return };
    if cx.engine.inputs().settings.particles_marks && cx.engine.inputs().tracing.is_ready() {
        let count = |fate| particles.iter().filter(|particle| particle.fell_through == Some(fate)).count();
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
    let Some(Particle { age, bounces, depth, scene_depth, fell_through, .. }) = nearest_to_chosen(&particles, cx)
    else {
        return;
    };
    let life = tr!(
        "The particle nearest to the chosen pixel has an age of %{age} frames and a bounce count of %{bounces}.",
        age,
        bounces
    );
    ui.label(life);
    ui.label(match scene_depth {
        Some(scene) => tr!(
            "Its depth is %{depth}, and the depth buffer holds %{scene} there.",
            depth = figure(depth),
            scene = figure(scene)
        ),
        None => tr!("The depth buffer holds nothing there, so nothing can stop it."),
    });
    if fell_through.is_some() {
        ui.label(tr!("It has passed through a surface that the depth buffer does not hold."));
    }
}
