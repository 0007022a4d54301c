//! What the shell gives a feature: a [`PanelContext`] to draw from, and an [`ActionContext`] to perform with.

use std::rc::Rc;

use super::Session;
use crate::app::services::autosave::Autosave;
use crate::app::services::dialogs::Dialogs;
use crate::app::services::pictures::Pictures;
use crate::app::services::scene_loader::SceneLoader;
use crate::engine::{Engine, Probe, Queries};
use crate::gpu::{Commands, Readback};
use crate::render::FrameInputs;
use crate::scene::Scene;
use crate::state::{PanelId, Snapshot, Visit};
use crate::trace::{Pixel, PixelTrace, Ray, Step};

/// What every panel may read, besides its own feature's state.
#[derive(Clone, Copy)]
pub struct PanelContext<'a> {
    pub session: &'a Session,
    pub engine: &'a Engine,
    pub probe: &'a Probe,
    pub queries: &'a Queries,
    pub pictures: &'a Pictures,
    pub loader: &'a SceneLoader,
    pub in_lecture: bool,
    pub in_lesson: bool,
    /// A figure has no controls.
    pub in_figure: bool,
    /// In a lecture, the hints come and go with the pointer.
    pub shows_hints: bool,
    pub shows_sun_dial: bool,
    /// The list names each ray's mark, so the picture then needs no key to them.
    pub shows_ray_list: bool,
    /// The one that the open lesson's step points at.
    pub highlighted_panel: Option<PanelId>,
}

impl PanelContext<'_> {
    pub fn scene(&self) -> &Scene {
        &self.session.scene.data
    }

    pub fn trace(&self) -> Option<&PixelTrace> {
        let chosen = self.session.selection.pixel(self.engine.inputs().size);
        self.queries.note_readiness(self.probe.current_trace(self.engine).is_some_and(|trace| trace.pixel == chosen));
        self.probe.trace()
    }

    /// A probe's latest answer about the chosen pixel.
    pub fn ask_about_pixel<Answer: 'static>(
        &self,
        probe: impl FnOnce(Commands, &FrameInputs, Pixel) -> Option<Readback<Answer>>,
    ) -> Option<Rc<Answer>> {
        self.queries.probe(self.engine, probe, self.session.selection.pixel(self.engine.inputs().size))
    }

    /// The current ray, and the number and record of its current step.
    pub fn current(&self) -> Option<(&Ray, usize, Option<&Step>)> {
        let ray = self.session.ray(self.trace()?)?;
        let step = self.session.selection.step(ray);
        Some((ray, step, ray.steps.get(step)))
    }
}

/// What every action may change, besides its own feature's state.
pub struct ActionContext<'a> {
    pub session: &'a mut Session,
    pub engine: &'a Engine,
    pub probe: &'a Probe,
    pub loader: &'a mut SceneLoader,
    pub dialogs: &'a mut Dialogs,
    pub autosave: &'a Autosave,
    pub egui: &'a egui::Context,
    /// The shell applies them in order as soon as the feature returns, and stops at one that fails.
    pub effects: Vec<Effect>,
}

/// A change that reaches beyond one feature, and so is the shell's to make.
pub enum Effect {
    Reveal(PanelId),
    /// Brings the picture in front of the outside view, in a lecture too.
    ShowPicture,
    /// Brings the shader's source and its values into sight.
    ShowSource,
    GoTo(Box<Snapshot>),
    /// Puts the user's own state, layout and undo history aside, unless they already are.
    SuspendWorkspace,
    ResumeWorkspace,
    /// Makes what is on show the user's own.
    DiscardWorkspace,
    Visit(Box<Visit>),
    ClearHistory,
    /// Shows the panels that the open lesson's step asks for.
    ArrangeForLesson,
}

impl ActionContext<'_> {
    pub fn reveal(&mut self, panel: PanelId) {
        self.effects.push(Effect::Reveal(panel));
    }

    pub fn go_to(&mut self, snapshot: Snapshot) {
        self.effects.push(Effect::GoTo(snapshot.into()));
    }
}
