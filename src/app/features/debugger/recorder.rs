//! Keeps a recording of the run that casts the current ray.

use std::rc::Rc;

use anyhow::Result;

use crate::engine::{CachedQuery, Engine, Probe};
use crate::homework::{Comparison, Run};
use crate::render::Revision;
use crate::trace::{Pixel, PixelTrace};

/// A run of a student's shader, held against what is expected of it.
pub struct Debugged {
    pub recording: Rc<Run>,
    pub comparisons: Vec<Comparison>,
    trace: Rc<PixelTrace>,
}

#[derive(Default)]
pub struct Recorder {
    run: CachedQuery<(Revision, Pixel, u32), Run>,
    /// The last one stays until the next has arrived.
    pub debugged: Option<Rc<Debugged>>,
}

fn question(engine: &Engine, trace: &PixelTrace, ray: u32) -> (Revision, Pixel, u32) {
    (engine.trace_version(), trace.pixel, ray / trace.rays_per_run.max(1))
}

impl Recorder {
    /// Without a ray, the debugger's copy of the shader is left alone.
    pub fn update(&mut self, engine: &Engine, probe: &Probe, ray: Option<u32>) -> Result<()> {
        let Some(ray) = ray.filter(|_| engine.inputs().custom_shader().is_some()) else {
            *self = Self::default();
            return Ok(());
        };
        let Some(trace) = probe.current_trace(engine) else { return Ok(()) };
        let asked @ (_, pixel, number) = question(engine, trace, ray);
        self.run.ask(asked, || Run::record(engine.renderer(), pixel, number))?;
        let Some((_, run)) = self.run.latest().filter(|(answered, _)| *answered == asked) else { return Ok(()) };
        if !self.debugged.as_ref().is_some_and(|it| Rc::ptr_eq(&it.recording, run) && Rc::ptr_eq(&it.trace, trace)) {
            let comparisons = run.compare(trace);
            self.debugged = Some(Rc::new(Debugged { recording: run.clone(), comparisons, trace: trace.clone() }));
        }
        Ok(())
    }

    /// Whether the recording is of the picture as it is, of this pixel, and of the run that casts this ray.
    pub fn is_of(&self, engine: &Engine, probe: &Probe, pixel: Pixel, ray: u32) -> bool {
        let trace = probe.current_trace(engine).filter(|trace| trace.pixel == pixel && probe.has_latest_trace());
        trace.zip(self.run.latest()).is_some_and(|(trace, (answered, _))| *answered == question(engine, trace, ray))
    }

    pub fn is_waiting(&self) -> bool {
        self.run.is_waiting()
    }
}
