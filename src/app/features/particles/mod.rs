//! Playing the particles.

use crate::app::prelude::*;
use crate::app::ui::tags::Tags;
use crate::settings::LAST_PARTICLE_FRAME;

const FRAMES_A_SECOND: f64 = 30.0;

#[derive(Default)]
pub struct Particles {
    /// When the present frame was due, while the particles play.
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
        let elapsed = ((context.input(|input| input.time) - *since) * FRAMES_A_SECOND) as u32;
        *since += f64::from(elapsed) / FRAMES_A_SECOND;
        let frame = &mut session.settings.particles_frame;
        *frame = frame.saturating_add(elapsed) % (LAST_PARTICLE_FRAME + 1);
        context.request_repaint_after_secs(FRAMES_A_SECOND.recip() as f32);
    }

    pub fn tag(&self, tags: &mut Tags, cx: &PanelContext, actions: &mut impl Emit<PlayParticles>) {
        if cx.session.settings.particles_enabled {
            let label = if self.is_playing() { tr!("Pause") } else { tr!("Play") };
            tags.add_with_button(tags.plain(), tr!("Particles"), (label, PlayParticles(!self.is_playing())), actions);
        }
    }
}
