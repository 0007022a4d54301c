//! The window: the only code that names egui. Panels read a [`Desk`] and emit [`Action`]s.

mod action;
mod files;
mod keys;
mod panels;
mod pictures;
mod selection;
mod state;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod window;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

pub use window::open_window;

use crate::engine::{Background, Engine, Loaded, Pacer, Probe};
use crate::gpu::Gpu;
use crate::render::{GpuScene, Needs, Tracing};
use crate::scene::{Progress, Scene};
use crate::settings::Patch;
use crate::state::Request;
use crate::trace::{PixelTrace, Ray, Step};
use action::Action;
use files::{Arrival, Files, Purpose};
use pictures::Pictures;
use state::{Notice, State};

pub struct App {
    state: State,
    engine: Engine,
    pacer: Pacer,
    probe: Probe,
    pictures: Pictures,
    files: Files,
    tracing: Option<Background<Tracing>>,
}

/// All that a panel may read.
struct Desk<'a> {
    state: &'a State,
    engine: &'a Engine,
    probe: &'a Probe,
    pictures: &'a Pictures,
    files: &'a Files,
    frame_time: Option<Duration>,
}

impl Desk<'_> {
    fn scene(&self) -> &Scene {
        &self.state.scene.data
    }

    fn trace(&self) -> Option<&PixelTrace> {
        self.probe.trace.as_ref()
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
    fn new(creation: &eframe::CreationContext, request: Request, home: Option<PathBuf>) -> Result<Self> {
        let render_state = creation.wgpu_render_state.clone().context(crate::gpu::NO_ADAPTER)?;
        let gpu = Gpu::adopt(render_state.device.clone(), render_state.queue.clone(), render_state.adapter.get_info());
        theme::install(&creation.egui_ctx);
        let mut files = Files::new(&gpu, &creation.egui_ctx, home);
        files.load(request, Purpose::Start)?;
        let state = State::new(Arc::new(GpuScene::upload(&gpu, Scene::empty(), &Progress::default())?));
        let engine = Engine::new(&gpu, state.shot(), state.frames());
        Ok(Self {
            state,
            engine,
            pacer: Pacer::default(),
            probe: Probe::default(),
            pictures: Pictures::new(render_state),
            files,
            tracing: None,
        })
    }

    fn show(&mut self, ui: &mut egui::Ui) {
        let context = ui.ctx().clone();
        self.engine.gpu().poll();
        let kept_up = self.receive_files(&context).and_then(|()| self.render());
        self.state.report(kept_up);

        let frame_time = self.pacer.frame_time(&self.engine);
        let Self { state, engine, probe, pictures, files, .. } = &*self;
        let desk = Desk { state, engine, probe, pictures, files, frame_time };
        let mut actions = keys::pressed(&context);
        panels::show(ui, &desk, &mut actions);
        actions.extend(
            context.input(|input| input.raw.dropped_files.first().map(|file| Action::Open(file.path().into()))),
        );

        if !actions.is_empty() || self.is_working() {
            context.request_repaint();
        }
        for action in actions {
            let done = self.perform(action, &context);
            self.state.report(done);
        }
    }

    /// While this is false the window paints only in answer to input.
    fn is_working(&self) -> bool {
        !self.engine.is_converged() || self.pacer.is_busy() || self.probe.is_waiting() || self.tracing.is_some()
    }

    fn render(&mut self) -> Result<()> {
        if self.pacer.is_free() {
            self.follow_state()?;
            self.pacer.advance(&mut self.engine);
        }
        let (selection, shot) = (&self.state.selection, self.engine.shot());
        let numbers = if shot.can_meet(Needs::Rays).is_ok() { self.engine.ray_numbers() } else { 0..0 };
        let (pixel, rays) = (selection.pixel(shot.size), selection.page_of(numbers));
        self.probe.update(&self.engine, pixel, rays)?;
        self.pictures.refresh(&self.engine, &self.state);
        self.engine.gpu().check()
    }

    /// A change that the GPU has no memory for is taken back, and all else stays.
    fn follow_state(&mut self) -> Result<()> {
        let before = self.engine.shot().clone();
        self.engine.set_shot(self.state.shot(), self.state.frames());
        self.engine.set_needs(self.state.needs());
        let Err(error) = self.engine.gpu().check() else { return Ok(()) };

        if !Arc::ptr_eq(&before.scene, &self.state.scene) {
            self.tracing = Some(Background::prepare_tracing(self.engine.gpu(), &before.scene)?);
        }
        self.state.retreat_to(before.clone());
        self.engine.set_needs(self.state.needs());
        self.engine.set_shot(before, self.state.frames());
        Err(error)
    }

    fn receive_files(&mut self, context: &egui::Context) -> Result<()> {
        if let Some(tracing) = self.tracing.as_mut().and_then(Background::poll) {
            (self.tracing, self.state.tracing) =
                (None, tracing.unwrap_or_else(|error| Tracing::Off(error.to_string().into())));
        }
        match self.files.poll(&self.state.settings)? {
            Some(Arrival::Scene(loaded, purpose)) => self.adopt(*loaded, purpose, context)?,
            Some(Arrival::Saved(path)) => self.state.notice = Some(Notice::Done(format!("Saved {}", path.display()))),
            None => {}
        }
        Ok(())
    }

    fn adopt(&mut self, Loaded { scene, settings }: Loaded, purpose: Purpose, context: &egui::Context) -> Result<()> {
        let state = &mut self.state;
        state.settings = match purpose {
            Purpose::Start | Purpose::Fallback | Purpose::StateFile => settings,
            Purpose::Scene => Patch::of(&settings, Scene::owns).over(state.settings.clone()),
            Purpose::Reload => state.settings.clone(),
        };
        (state.scene, state.tracing) = (Arc::new(scene), Tracing::NotYet);
        if purpose != Purpose::Reload {
            state.pick_focus();
        }
        if purpose != Purpose::Fallback {
            state.notice = None;
        }
        context.send_viewport_cmd(egui::ViewportCommand::Title(format!("{} – Bounce Lab", state.scene_name())));
        self.tracing = Some(Background::prepare_tracing(self.engine.gpu(), &state.scene)?);
        Ok(())
    }
}
