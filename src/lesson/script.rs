//! What a step does: its `toml` block, laid over the lesson's own and never over the step before.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::{DVec3, dvec3};
use serde::Deserialize;
use toml::{Table, Value};

use super::Quantity;
use super::faults::Faults;
use super::markdown::Section;
use crate::engine::Curve;
use crate::settings::{BuiltIn, Patch, Preset, SceneSource, Settings, Spec};
use crate::state::{PanelId, Snapshot, flattened, parse_toml, take};

/// A fixed size keeps a pixel's rays, and so the claims, the same in any window.
const DEFAULTS: &str =
    "scene = 'room'\ngltf.scene = 'auto'\ngltf.z_up = false\npicture.size = '640x480'\npicture.frames = 128";
/// Chosen in `room` by a step that names no pixel. Lessons make claims about it, so it cannot follow the scene's own.
const ROOM_POINT: DVec3 = dvec3(-0.9, 2.8, -1.55);
/// Room for every setting, twice if a picture is pinned.
const MAX_LINES: usize = 500;
const MAX_FRAMES: u32 = 1024;
const MAX_CURVES: usize = 4;

#[derive(Debug)]
pub struct Script {
    pub snapshot: Snapshot,
    /// Shown once the prediction has been made.
    pub answer: Option<Snapshot>,
    /// The one that is outlined.
    pub panel: Option<PanelId>,
    /// All that are shown beside the text, the step's subject first. None leaves the choice to the window.
    pub panels: Option<Vec<PanelId>>,
    /// Those that take their place once the prediction has been made.
    pub answer_panels: Option<Vec<PanelId>>,
    /// Whether the pixel that the student has chosen stays chosen.
    pub keeps_pixel: bool,
    pub task: Option<Task>,
    pub claims: Vec<Claim>,
    /// The ends of the controls' sliders.
    pub ranges: Vec<(&'static Spec, [f64; 2])>,
    pub curves: Vec<Curve>,
}

#[derive(Debug)]
pub enum Task {
    Reach { quantity: Quantity, at_least: f64, at_most: f64 },
    Set(Patch),
}

#[derive(Debug)]
pub struct Claim {
    pub name: String,
    pub reading: Reading,
    /// What the reading is divided by.
    pub over: Option<Reading>,
    pub expected: f64,
    pub tolerance: f64,
}

#[derive(Debug)]
pub struct Reading {
    pub quantity: Quantity,
    pub snapshot: Snapshot,
    pub frames: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenTask {
    measure: Option<String>,
    at_least: Option<f64>,
    at_most: Option<f64>,
    set: Option<Table>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenClaim {
    measure: String,
    expect: f64,
    within: f64,
    frames: Option<u32>,
    with: Option<Table>,
    over: Option<WrittenReading>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenReading {
    measure: Option<String>,
    frames: Option<u32>,
    with: Option<Table>,
}

/// One for each section after the first, which holds the lesson's own block. None is one that could not be read.
pub fn scripts(sections: &[Section], folder: &Path, faults: &mut Faults) -> Vec<Option<Script>> {
    let defaults: Table = DEFAULTS.parse().expect("every test of a lesson reads these");
    let base = read(&sections[0], &defaults, folder, faults).map_or(defaults, |(base, _)| base);
    sections[1..].iter().map(|section| Some(read(section, &base, folder, faults)?.1)).collect()
}

/// A faulty line that stands by itself is left out, so that the next fault can be found.
fn read(section: &Section, base: &Table, folder: &Path, faults: &mut Faults) -> Option<(Table, Script)> {
    let (first_line, text) = section.toml.clone().unwrap_or((section.line, String::new()));
    let mut lines: Vec<_> = text.lines().collect();
    if lines.len() > MAX_LINES {
        return faults.note(Err(anyhow!("line {first_line}: a `toml` block may have {MAX_LINES} lines")));
    }
    while !faults.is_full() {
        let table = merged(base, faults.note(parse_toml(&lines.join("\n"), first_line))?);
        let error = match Script::new(table.clone(), folder) {
            Ok(script) => return Some((table, script)),
            Err(error) => error,
        };
        // The mistake is on the last line of the shortest beginning that fails in the same way.
        let fails_alike = |count: &usize| {
            let script =
                parse_toml(&lines[..*count].join("\n"), 1).and_then(|table| Script::new(merged(base, table), folder));
            script.is_err_and(|other| format!("{other:#}") == format!("{error:#}"))
        };
        let index = (1..=lines.len()).find(fails_alike).unwrap_or(1) - 1;
        faults.note::<()>(Err(error.context(format!("line {}", first_line + index))));
        let is_of_a_group =
            |line: &&str| ["[", "claim", "task", "curve"].iter().any(|start| line.trim_start().starts_with(start));
        let is_in_a_table = lines[..index].iter().any(|line| line.trim_start().starts_with('['));
        lines.get(index).filter(|line| {
            !is_in_a_table && !is_of_a_group(line) && line.parse::<Table>().is_ok_and(|it| !it.is_empty())
        })?;
        lines[index] = "";
    }
    None
}

/// A `preset` counts as the settings that it stands for, so that a step's goes over the lesson's own settings.
fn merged(under: &Table, mut over: Table) -> Table {
    let mut table = under.clone();
    if let Some(preset) = over.get("preset").and_then(Value::as_str).and_then(|name| Preset::named(name).ok()) {
        let settings = Snapshot { settings: preset.patch(), ..Snapshot::default() };
        table = merged(under, settings.to_table(Path::new("")).unwrap_or_default());
        over.remove("preset");
    }
    for (key, value) in over {
        let value = match (table.remove(&key), value) {
            (Some(Value::Table(under)), Value::Table(over)) => merged(&under, over).into(),
            (_, value) => value,
        };
        table.insert(key, value);
    }
    table
}

impl Script {
    fn new(mut table: Table, folder: &Path) -> Result<Self> {
        let panel = take::<String>(&mut table, "panel")?.map(|name| PanelId::parse_ignoring_case(&name));
        let (panels, keeps_pixel) = (panels_in(&mut table)?, take(&mut table, "keep_pixel")?.unwrap_or(false));
        let task = take(&mut table, "task")?.map(|task| Task::new(task, folder).context("in `task`"));
        let ranges = flattened("", take(&mut table, "range")?.unwrap_or_default()).into_iter().map(range);
        let curves = take::<Vec<Table>>(&mut table, "curve")?.unwrap_or_default().into_iter().map(|mut table| {
            let view = take(&mut table, "view")?.map_or_else(|| "indirect".parse(), Ok)?;
            Ok(Curve { view, settings: Snapshot::from_table(table, folder)?.settings })
        });
        let curves: Vec<_> = curves.collect::<Result<_>>()?;
        ensure!(curves.len() <= MAX_CURVES, "a step may have {MAX_CURVES} curves");
        let (mut answer, mut claims): (Option<Table>, Table) =
            (take(&mut table, "answer")?, take(&mut table, "claim")?.unwrap_or_default());
        let answer_panels = answer.as_mut().map_or(Ok(None), panels_in).context("in `answer`")?;
        // An answer that changes only the panels must not undo what the student has changed.
        answer.take_if(|answer| answer.is_empty());

        let snapshot = snapshot_of(table.clone(), folder)?;
        let answered = merged(&table, answer.clone().unwrap_or_default());
        let names: Vec<_> = claims.keys().cloned().collect();
        let claim = |name: String| {
            let written = take(&mut claims, &name)?.context("a claim is named twice")?;
            Claim::new(&name, written, &answered, folder).with_context(|| format!("in the claim `{name}`"))
        };
        Ok(Self {
            snapshot,
            answer: answer.map(|_| snapshot_of(answered.clone(), folder).context("in `answer`")).transpose()?,
            panel: panel.transpose()?,
            panels,
            answer_panels,
            keeps_pixel,
            task: task.transpose()?,
            claims: names.into_iter().map(claim).collect::<Result<_>>()?,
            ranges: ranges.collect::<Result<_>>()?,
            curves,
        })
    }

    pub fn claim(&self, name: &str) -> Option<&Claim> {
        self.claims.iter().find(|claim| claim.name.eq_ignore_ascii_case(name))
    }
}

fn snapshot_of(table: Table, folder: &Path) -> Result<Snapshot> {
    let mut snapshot = Snapshot::from_table(table, folder)?;
    let is_in_room = snapshot.settings.over(Settings::default()).scene == SceneSource::BuiltIn(BuiltIn::Room);
    if is_in_room && snapshot.view_state.pixel.is_none() {
        snapshot.view_state.point.get_or_insert(ROOM_POINT);
    }
    Ok(snapshot)
}

fn panels_in(table: &mut Table) -> Result<Option<Vec<PanelId>>> {
    let names = take::<Vec<String>>(table, "panels")?;
    names.map(|names| PanelId::parse_list(&names)).transpose()
}

fn range((key, value): (String, Value)) -> Result<(&'static Spec, [f64; 2])> {
    let ends = value.try_into::<[f64; 2]>().ok().filter(|[low, high]| low < high);
    let ends = ends.with_context(|| format!("`range.{key}` must be [low, high]"))?;
    let spec = Spec::find(&key)?;
    ends.iter().try_for_each(|&end| Settings::default().apply(spec.key, &end.into()))?;
    Ok((spec, ends))
}

impl Task {
    fn new(written: WrittenTask, folder: &Path) -> Result<Self> {
        match written {
            WrittenTask { measure: None, set: Some(table), .. } => {
                Ok(Self::Set(Snapshot::from_table(table, folder)?.settings))
            }
            WrittenTask { measure: Some(name), set: None, at_least, at_most } if at_least.or(at_most).is_some() => {
                let quantity: Quantity = name.parse()?;
                ensure!(quantity.is_live(), "`{name}` takes too long to measure live");
                Ok(Self::Reach {
                    quantity,
                    at_least: at_least.unwrap_or(f64::MIN),
                    at_most: at_most.unwrap_or(f64::MAX),
                })
            }
            _ => bail!("it needs either `set`, or `measure` with `at_least` or `at_most`"),
        }
    }

    pub fn is_done(&self, source: &dyn super::QuantitySource) -> bool {
        match self {
            Self::Set(patch) => patch.over(source.settings().clone()) == *source.settings(),
            Self::Reach { quantity, at_least, at_most } => {
                quantity.read(source).is_some_and(|value| (*at_least..=*at_most).contains(&value))
            }
        }
    }
}

impl Claim {
    fn new(name: &str, written: WrittenClaim, step: &Table, folder: &Path) -> Result<Self> {
        let WrittenClaim { measure, expect, within, frames, with, over } = written;
        ensure!(
            expect.is_finite() && (0.0..f64::MAX).contains(&within),
            "`expect` must be finite, and `within` 0 or more"
        );
        let own = merged(step, with.unwrap_or_default());
        let reading = |measure: &str, frames: Option<u32>, table: Table| {
            let frames = frames.unwrap_or(2);
            ensure!((1..=MAX_FRAMES).contains(&frames), "`frames` must be from 1 to {MAX_FRAMES}");
            Ok(Reading { quantity: measure.parse()?, snapshot: snapshot_of(table, folder)?, frames })
        };
        let over = over.map(|over| {
            let table = merged(&own, over.with.unwrap_or_default());
            reading(over.measure.as_ref().unwrap_or(&measure), over.frames.or(frames), table)
        });
        Ok(Self {
            name: name.into(),
            reading: reading(&measure, frames, own)?,
            over: over.transpose()?,
            expected: expect,
            tolerance: within,
        })
    }

    pub fn holds(&self, measured: f64) -> bool {
        (measured - self.expected).abs() <= self.tolerance
    }
}
