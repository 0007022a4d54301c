//! The window: the only code that names egui. Panels read a [`Desk`] and emit [`Action`]s.

mod action;
mod attachment;
mod baking;
mod bookmarks;
mod dialogs;
mod dock;
mod environment;
mod export;
mod fonts;
mod inspection;
mod keys;
mod language;
mod lecture;
mod lessons;
mod loader;
mod memory;
mod moments;
mod panels;
mod pictures;
mod plots;
mod rehearsal;
mod selection;
mod stamp;
mod state;
mod student;
#[cfg(test)]
mod tests;
mod theme;
mod watching;
mod widgets;
mod window;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use egui::util::undoer::Undoer;

pub use window::open_window;

use crate::engine::{Background, Engine, Gauges, Pacer, Probe};
use crate::gpu::Gpu;
use crate::language::Language;
use crate::render::{Needs, Tracing};
use crate::scene::Scene;
use crate::state::{Bookmark, Launch, Request, is_state_file};
use crate::trace::{PixelTrace, Ray, Step};
use action::Action;
use dialogs::{Dialogs, Reply};
use dock::Dock;
use loader::{Loader, Purpose};
use memory::Memory;
use moments::Undoable;
use pictures::Pictures;
use rehearsal::Rehearsal;
use state::{Notice, State};
use watching::Watching;

pub struct App {
    state: State,
    dock: Dock,
    history: Undoer<Undoable>,
    engine: Engine,
    pacer: Pacer,
    probe: Probe,
    gauges: Gauges,
    pictures: Pictures,
    loader: Loader,
    dialogs: Dialogs,
    memory: Memory,
    /// Set aside while a lesson is open.
    own: Option<lessons::OwnState>,
    lesson_watch: Watching,
    /// To be spoken from the next frame on.
    wanted_language: Option<Language>,
    tracing: Option<Background<Tracing>>,
    rehearsal: Rehearsal,
    /// By egui's clock.
    last_action: f64,
    has_a_picture: bool,
    context: egui::Context,
}

/// All that a panel may read.
struct Desk<'a> {
    state: &'a State,
    engine: &'a Engine,
    probe: &'a Probe,
    gauges: &'a Gauges,
    pictures: &'a Pictures,
    loader: &'a Loader,
    open_panels: Vec<&'static str>,
    can_undo: bool,
    can_redo: bool,
    frame_time: Option<Duration>,
    /// The share of the shaders that has been compiled, while that goes on.
    rehearsed: Option<f32>,
}

impl Desk<'_> {
    fn scene(&self) -> &Scene {
        &self.state.scene.data
    }

    fn trace(&self) -> Option<&PixelTrace> {
        self.probe.trace()
    }

    /// The current ray, and the number and record of its current step.
    fn current(&self) -> Option<(&Ray, usize, Option<&Step>)> {
        let ray = self.state.ray(self.trace()?)?;
        let step = self.state.selection.step(ray);
        Some((ray, step, ray.steps.get(step)))
    }
}

impl App {
    /// `home` is the folder for what the window remembers.
    fn new(creation: &eframe::CreationContext, launch: Launch, home: Option<PathBuf>) -> Result<Self> {
        let Launch { request, lesson, language } = launch;
        let render_state = creation.wgpu_render_state.clone().context(crate::gpu::NO_ADAPTER)?;
        let gpu = Gpu::adopt(render_state.device.clone(), render_state.queue.clone(), render_state.adapter.get_info());
        let context = creation.egui_ctx.clone();
        fonts::install(&context);
        theme::install(&context);
        if gpu.is_software() {
            context.all_styles_mut(|style| style.animation_time = 0.0);
        }
        let state = State::new(&gpu)?;
        let mut app = Self {
            engine: Engine::new(&gpu, state.placeholder(), state.frames()).live(),
            state,
            dock: Dock::default(),
            history: Undoer::default(),
            pacer: Pacer::default(),
            probe: Probe::default(),
            gauges: Gauges::default(),
            pictures: Pictures::new(&gpu, render_state),
            loader: Loader::new(&gpu, &context, home.clone()),
            dialogs: Dialogs::new(&context),
            memory: Memory::new(home),
            own: None,
            lesson_watch: Watching::default(),
            wanted_language: None,
            tracing: None,
            rehearsal: Rehearsal::Due,
            last_action: 0.0,
            has_a_picture: false,
            context,
        };
        app.engine.compile_ahead()?;
        let last = app.recall();
        app.wanted_language = Some(language.or(app.state.language).unwrap_or_else(Language::of_the_system));
        app.state.lessons.awaited = lesson;
        let base = if request.input.is_none() { last } else { request.base };
        app.loader.load(Request { base, ..request }, Purpose::Start)?;
        Ok(app)
    }

    fn show(&mut self, ui: &mut egui::Ui) {
        self.engine.gpu().poll();
        let kept_up = self.follow_language().and_then(|()| self.receive()).and_then(|()| self.render());
        self.state.report(kept_up);
        self.follow_theme_and_lecture();

        let mut actions = keys::pressed(&self.context);
        let now = self.undoable();
        let desk = Desk {
            state: &self.state,
            engine: &self.engine,
            probe: &self.probe,
            gauges: &self.gauges,
            pictures: &self.pictures,
            loader: &self.loader,
            open_panels: self.dock.open_panels(),
            can_undo: self.history.has_undo(&now),
            can_redo: self.history.has_redo(&now),
            frame_time: self.pacer.frame_time(&self.engine),
            rehearsed: self.rehearsal.progress(),
        };
        panels::show(ui, &desk, &mut self.dock, &mut actions);
        inspection::finish_fitting(&desk, &mut actions);
        if self.has_a_picture {
            self.pictures.develop(&self.engine);
        }
        let dropped = self.context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        actions.extend(dropped.map(Action::Open).into_iter().chain(self.next_step_of_play()));

        if !actions.is_empty() || self.is_rendering() {
            self.context.request_repaint();
        } else if self.is_waiting_for_a_thread() {
            // Painting without a pause would take a software adapter away from that thread.
            self.context.request_repaint_after(Duration::from_millis(300));
        }
        for action in actions {
            self.last_action = self.context.input(|input| input.time);
            let done = self.perform(action);
            self.state.report(done);
        }
        self.record_history();
        self.remember_soon();
    }

    /// While this and the next are false, the window paints only in answer to input.
    fn is_rendering(&self) -> bool {
        let is_behind =
            self.loader.has_started() && (!self.engine.is_converged() || self.engine.needs() != self.pictures.needs());
        let is_asking = self.probe.is_waiting() || self.gauges.is_waiting();
        is_behind
            || is_asking
            || self.state.draft.is_some()
            || self.pacer.is_busy()
            || self.state.lessons.awaited.is_some()
    }

    fn is_waiting_for_a_thread(&self) -> bool {
        let state = &self.state;
        self.tracing.is_some()
            || state.student.is_working()
            || state.environment.is_loading()
            || state.baking.progress().is_some()
    }

    fn render(&mut self) -> Result<()> {
        // The first frame only finds out how large the picture is, and the window is not on screen yet.
        if !self.loader.has_started() || self.context.cumulative_frame_nr() == 0 {
            return Ok(());
        }
        let (is_free, awaits_a_trace) = (self.pacer.is_free(), self.probe.awaits_a_trace());
        if is_free {
            self.follow_drag();
            self.follow_state()?;
        } else if self.engine.shot().settings != self.state.settings
            || !self.engine.shot().attachments.are(&self.state.attachments())
        {
            self.context.request_repaint();
        }
        // The first picture does not wait for the probe's shader.
        if std::mem::replace(&mut self.has_a_picture, true) {
            self.follow_selection()?;
        }
        if is_free && self.paints_before_rays(awaits_a_trace) {
            self.context.request_repaint();
        } else if is_free {
            self.pacer.advance(&mut self.engine);
        }
        self.gauges.begin_frame()?;
        self.engine.gpu().check()
    }

    /// A software adapter also paints the window, so there the rays stand back after a click.
    fn paints_before_rays(&mut self, awaits_a_trace: bool) -> bool {
        let has_clicked = self.context.input(|input| input.pointer.time_since_last_click() < 0.6);
        (has_clicked && self.engine.gpu().is_software() && self.engine.rays_in_picture() > 0)
            || (!self.is_steering() && self.pacer.wants_a_preview(&self.engine, awaits_a_trace))
    }

    fn follow_selection(&mut self) -> Result<()> {
        let (selection, shot) = (&self.state.selection, self.engine.shot());
        let numbers = if shot.can_meet(Needs::Rays).is_ok() { self.probe.ray_numbers(&self.engine) } else { 0..0 };
        self.probe.update(&self.engine, selection.pixel(shot.size), selection.page_of(numbers))
    }

    /// A draft only gets coarser during one drag, so that it does not flicker between two sizes.
    fn follow_drag(&mut self) {
        let mut changes = self.engine.shot().settings.differences(&self.state.settings);
        let has_moved = changes.any(|spec| ["camera.position", "camera.target", "light.direction"].contains(&spec.key));
        let wanted = has_moved.then(|| self.pacer.draft(self.state.picture_size()));
        drop(changes);
        self.state.draft = self.state.draft.max(wanted).filter(|&by| self.is_steering() && by > 1);
    }

    fn is_steering(&self) -> bool {
        self.context.input(|input| input.pointer.any_down() || input.time_since_last_scroll() < 0.3)
    }

    /// A change that the GPU has no memory for is taken back, and the panels that take the most are closed.
    fn follow_state(&mut self) -> Result<()> {
        let before = self.engine.shot().clone();
        if self.own.is_none() {
            self.dock.offer_new_panels(&before.settings, &self.state.settings);
        }
        self.engine.set_shot(self.state.shot(), self.state.frames());
        self.engine.set_needs(self.pictures.needs());
        let Err(error) = self.engine.gpu().check() else { return Ok(()) };

        if !Arc::ptr_eq(&before.scene, &self.state.scene) {
            self.tracing = Some(Background::prepare_tracing(self.engine.gpu(), &before.scene)?);
        }
        if self.pictures.needs() >= Needs::Audit {
            panels::PANELS.iter().filter(|panel| panel.shows_truth).for_each(|panel| self.dock.close(panel.name));
        }
        self.state.retreat_to(before.clone());
        self.engine.set_needs(Needs::Rays);
        self.engine.set_shot(before, self.state.frames());
        Err(error)
    }

    /// Takes in whatever other threads have finished.
    fn receive(&mut self) -> Result<()> {
        if let Some(tracing) = self.tracing.as_mut().and_then(Background::poll) {
            (self.tracing, self.state.tracing) =
                (None, tracing.unwrap_or_else(|error| Tracing::Off(error.to_string().into())));
        }
        self.follow_rehearsal()?;
        match self.dialogs.poll()? {
            Some(Reply::Open(file)) => self.perform(Action::Open(file))?,
            Some(Reply::Saved(path, bookmarks)) => self.saved(path, bookmarks),
            None => {}
        }
        self.memory.check()?;
        self.follow_lesson()?;
        self.follow_student()?;
        self.follow_environment()?;
        self.follow_bake()?;
        self.loader.poll(&self.state.settings)?.map_or(Ok(()), |(loaded, purpose)| self.adopt(loaded, purpose))
    }

    fn saved(&mut self, path: PathBuf, bookmarks: Option<Arc<Vec<Bookmark>>>) {
        self.state.notice = Some(Notice::Done(tr!("Saved %{file}", file = path.display())));
        if is_state_file(&path) {
            self.loader.remember(&path);
        }
        if let Some(bookmarks) = bookmarks {
            self.state.bookmarks.saved = bookmarks;
        }
    }
}
