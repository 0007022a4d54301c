//! Keeps the chosen pixel's trace, its bounce light and the picture's explanation up to date.

use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use glam::{Vec3, Vec4};
use image::Rgba32FImage;

use super::cached_query::CachedQuery;
use super::{Engine, Revision};
use crate::render::{Needs, ShaderFaults, Source};
use crate::trace::recording::{Comparison, Recording};
use crate::trace::{Crop, Explanation, Pixel, PixelTrace};

#[derive(Default)]
pub struct Probe {
    rays: CachedQuery<(Revision, Pixel, Range<u32>), PixelTrace>,
    texel: CachedQuery<(Revision, Pixel), Rgba32FImage>,
    faults: CachedQuery<(Revision, Revision, u32), ShaderFaults>,
    summary: CachedQuery<(Revision, Revision, u32), Option<Explanation>>,
    recording: CachedQuery<(Revision, Pixel, u32), Recording>,
    debugged: Option<Debugged>,
}

/// A run of a student's shader, held against what is expected of it.
pub struct Debugged {
    pub recording: Rc<Recording>,
    pub comparisons: Vec<Comparison>,
    trace: Rc<PixelTrace>,
}

impl Probe {
    /// Asks about this pixel's rays if need be.
    pub fn update(&mut self, engine: &Engine, pixel: Pixel, numbers: Range<u32>) -> Result<()> {
        let (renderer, indirect) = (engine.renderer(), Source::Live("indirect".parse()?));
        self.texel.ask((engine.picture_revision, pixel), || Some(renderer.read(&indirect, Crop::of(pixel))))?;
        self.rays.ask((engine.rays_revision, pixel, numbers.clone()), || Some(renderer.trace(pixel, numbers)))?;
        match engine.inputs().custom_shader() {
            Some(_) => self.faults.ask(engine.milestone(Needs::RAYS), || Some(renderer.faults()))?,
            None => self.faults = CachedQuery::default(),
        }
        match engine.rays_audited().filter(|_| engine.inputs().tracing.is_ready()) {
            None => self.summary = CachedQuery::default(),
            Some(0) if !engine.is_converged() => {}
            Some(_) => self.summary.ask(engine.milestone(Needs::TRUTH), || Some(renderer.explain()))?,
        }
        Ok(())
    }

    /// Keeps a recording of the run that casts this ray. For None, the debugger's shader is left alone.
    pub fn record(&mut self, engine: &Engine, ray: Option<u32>) -> Result<()> {
        let asked = ray.zip(self.rays.latest()).filter(|_| engine.inputs().custom_shader().is_some());
        let Some((ray, ((revision, pixel, _), trace))) = asked else {
            (self.recording, self.debugged) = Default::default();
            return Ok(());
        };
        if *revision != engine.rays_revision {
            return Ok(());
        }
        let question @ (_, pixel, run) = (*revision, *pixel, ray / trace.rays_per_run.max(1));
        self.recording.ask(question, || engine.renderer().record(pixel, run))?;
        let Some((_, recording)) = self.recording.latest().filter(|(answered, _)| *answered == question) else {
            return Ok(());
        };
        if !self
            .debugged
            .as_ref()
            .is_some_and(|it| Rc::ptr_eq(&it.recording, recording) && Rc::ptr_eq(&it.trace, trace))
        {
            let comparisons = recording.compare(trace);
            self.debugged = Some(Debugged { recording: recording.clone(), comparisons, trace: trace.clone() });
        }
        Ok(())
    }

    /// Until the next has arrived, it is the last one.
    pub fn debugged(&self) -> Option<&Debugged> {
        self.debugged.as_ref()
    }

    /// Whether that is of the picture as it is, of this pixel, and of the run that casts this ray.
    pub fn is_debugging(&self, engine: &Engine, pixel: Pixel, ray: u32) -> bool {
        let is_of = |trace: &PixelTrace| (engine.rays_revision, pixel, ray / trace.rays_per_run.max(1));
        let is_traced = self
            .rays
            .latest()
            .is_some_and(|((revision, traced, _), _)| (*revision, *traced) == (engine.rays_revision, pixel));
        is_traced
            && !self.rays.is_waiting()
            && self.recording.latest().map(|(answered, _)| *answered) == self.trace().map(is_of)
    }

    /// The numbers of all the chosen pixel's rays.
    pub fn ray_numbers(&self, engine: &Engine) -> Range<u32> {
        self.trace().map_or(engine.ray_numbers(), |trace| trace.rays_of(engine.ray_numbers()))
    }

    pub fn faults(&self) -> Option<&ShaderFaults> {
        self.faults.answer()
    }

    pub fn trace(&self) -> Option<&PixelTrace> {
        self.rays.answer()
    }

    /// The pixel's value in the `indirect` view.
    pub fn indirect(&self) -> Vec3 {
        self.texel.answer().map_or(Vec3::ZERO, |texel| Vec4::from(texel.get_pixel(0, 0).0).truncate())
    }

    pub fn explanation(&self) -> Option<&Explanation> {
        self.summary.answer()?.as_ref()
    }

    pub fn awaits_a_trace(&self) -> bool {
        self.rays.is_on_its_way()
    }

    pub fn is_waiting(&self) -> bool {
        self.rays.is_waiting()
            || self.texel.is_waiting()
            || self.summary.is_waiting()
            || self.faults.is_waiting()
            || self.recording.is_waiting()
    }
}
