//! What `trace` adds under a student's shader: their variables' values, and the first place that goes wrong.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::debugger::MAX_VALUES;
use crate::engine::Engine;
use crate::homework::{Agreement, Run, first_difference};
use crate::trace::PixelTrace;

/// One frame's rays may all miss, and so hide a fault in the shading.
const FRAMES_SEARCHED: u32 = 16;

#[derive(Default, Serialize)]
pub struct Watched {
    watch: Vec<Value>,
    watch_cut_short: bool,
    first_nan: Option<Value>,
    first_difference: Option<Difference>,
    #[serde(skip)]
    has_run: bool,
}

#[derive(Serialize)]
struct Value {
    name: String,
    line: usize,
    value: Vec<f32>,
    #[serde(skip)]
    figures: String,
}

#[derive(Serialize)]
struct Difference {
    subject: String,
    line: usize,
    frame: u32,
    ray: Option<u32>,
    yours: Vec<f32>,
    expected: Vec<f32>,
    reason: String,
    #[serde(skip)]
    figures: [String; 2],
    #[serde(skip)]
    agreement: Agreement,
}

pub fn check_names(names: &[String], engine: &Engine) -> Result<()> {
    for name in names {
        let shader =
            engine.inputs().custom_shader().context("--watch needs a student's shader. Name one with --shader")?;
        let known: BTreeSet<_> =
            shader.sites.iter().filter(|site| site.is_variable()).map(|site| &*site.name).collect();
        let listed = || known.iter().copied().take(60).collect::<Vec<_>>().join(", ");
        ensure!(
            known.contains(&**name),
            "{}: it gives no value to a variable `{name}`. It sets {}",
            shader.name,
            listed()
        );
    }
    Ok(())
}

impl Watched {
    pub fn of(engine: &Engine, trace: &PixelTrace, frame: u32, names: &[String]) -> Result<Self> {
        let runs = Run::all_of_frame(engine, trace.pixel, frame)?;
        if runs.is_empty() || trace.surface.is_none() {
            return Ok(Self::default());
        }
        let watch = runs.iter().flat_map(|run| {
            let entries = run.entries_where(|site| site.is_variable() && names.contains(&site.name));
            entries.into_iter().map(|entry| Value::of(run, entry, entry))
        });
        let mut first_difference = Difference::first(&runs, trace, frame);
        for later in frame + 1..frame + FRAMES_SEARCHED {
            if first_difference.as_ref().is_some_and(|it| it.agreement == Agreement::Differs) {
                break;
            }
            let found = Difference::first(
                &Run::all_of_frame(engine, trace.pixel, later)?,
                &engine.trace(trace.pixel, later)?,
                later,
            );
            first_difference = [found, first_difference].into_iter().flatten().max_by_key(|it| it.agreement);
        }
        Ok(Self {
            watch: watch.collect(),
            watch_cut_short: runs.iter().any(|run| run.is_cut_short),
            first_nan: runs.iter().find_map(|run| run.first_nan().map(|(entry, maker)| Value::of(run, entry, maker))),
            first_difference,
            has_run: true,
        })
    }
}

impl Value {
    /// The line is that of the entry `at`.
    fn of(run: &Run, entry: usize, at: usize) -> Self {
        let value = run.value(entry).iter().map(|&number| number as f32).collect();
        Self { name: run.site(entry).name.clone(), line: run.site(at).line, value, figures: run.formatted(entry) }
    }
}

impl Difference {
    fn first(runs: &[Run], trace: &PixelTrace, frame: u32) -> Option<Self> {
        let of_run = |run: &Run| {
            let it = first_difference(&run.compare(trace))?.clone();
            let subject = it.title();
            let line = run.site(it.entry).line;
            let figures = it.formatted();
            Some(Self {
                subject,
                line,
                frame,
                ray: it.ray,
                yours: it.yours,
                expected: it.expected,
                reason: it.reason,
                figures,
                agreement: it.agreement,
            })
        };
        runs.iter().rev().filter_map(of_run).max_by_key(|it| it.agreement)
    }
}

impl Display for Watched {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.watch.is_empty() {
            writeln!(f, "\nWatched")?;
        }
        for Value { name, line, figures, .. } in &self.watch {
            writeln!(f, "  line {line:<5}{name} = {figures}")?;
        }
        if self.watch_cut_short {
            writeln!(f, "\nThe recording was cut short, since one run may record {MAX_VALUES} values.")?;
        }
        if let Some(Value { name, line, figures, .. }) = &self.first_nan {
            writeln!(f, "\nFirst NaN or infinity, on line {line}: {name} is {figures}")?;
        }
        match &self.first_difference {
            Some(Difference { subject, line, frame, ray, reason, figures: [yours, expected], .. }) => {
                let ray = ray.map(|number| format!(", ray {}", number + 1)).unwrap_or_default();
                writeln!(f, "\nFirst difference, on line {line} (frame {frame}{ray}): {subject}")?;
                writeln!(f, "  yours     {yours}\n  expected  {expected}\n  {reason}")
            }
            None if self.has_run => {
                writeln!(f, "\nNo difference from the expected values in {FRAMES_SEARCHED} frames.")
            }
            None => Ok(()),
        }
    }
}
