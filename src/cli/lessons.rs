//! `bouncelab lessons`

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use super::{headless_gpu, print, printable};
use crate::homework::load_assets;
use crate::language::Language;
use crate::lesson::{BUILT_IN, ClaimChecker, Lesson, warnings_of};
use crate::platform::block_on;
use crate::trace::digits;

#[derive(Args)]
pub struct Options {
    /// Built-in lessons' ids or .md files [default: all that are built in]
    #[arg(value_name = "LESSON")]
    names: Vec<String>,
    /// Render every claim, and fail if one does not hold
    #[arg(long)]
    check: bool,
    /// The titles' language
    #[arg(long, value_name = "LANG", ignore_case = true, default_value = "en")]
    lang: Language,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    id: String,
    title: String,
    languages: Vec<Language>,
    steps: usize,
    claims: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    checks: Option<Vec<Check>>,
}

#[derive(Serialize)]
struct Check {
    step: usize,
    claim: String,
    expected: f64,
    tolerance: f64,
    measured: Option<f64>,
    error: Option<String>,
    holds: bool,
}

impl Options {
    pub fn run(self) -> Result<()> {
        let names =
            if self.names.is_empty() { BUILT_IN.iter().map(|lesson| lesson.id.into()).collect() } else { self.names };
        let mut lessons = Vec::new();
        let mut faults = Vec::new();
        let mut warnings = Vec::new();
        for name in &names {
            warnings.extend(warnings_of(name));
            match Lesson::open(name, self.lang) {
                Ok(lesson) => lessons.push(lesson),
                Err(error) => faults.push(format!("{error:#}")),
            }
        }
        if self.check {
            faults.append(&mut warnings);
        }
        ensure!(faults.is_empty() || (self.check && !lessons.is_empty()), faults.join("\n"));
        warnings.iter().for_each(|warning| eprintln!("warning: {}", printable(warning)));
        let gpu = self.check.then(headless_gpu).transpose()?;
        let mut checker =
            gpu.map(|gpu| ClaimChecker::new(&gpu, |gpu, inputs| block_on(load_assets(gpu, inputs)).map(drop)));

        let mut rows = Vec::new();
        for lesson in lessons {
            let (checks, claims) = (checker.as_mut().map(|checker| check(&lesson, checker)), lesson.claims().count());
            let Lesson { id, title, languages, steps, .. } = lesson;
            let row = Row { id, title, languages, steps: steps.len(), claims, checks };
            if !self.json {
                print(printable(&row.describe()))?;
            }
            rows.push(row);
        }
        if self.json {
            print(serde_json::to_string(&rows)?)?;
        }
        let failed = |row: &Row| -> Vec<_> {
            let failed = row.checks.iter().flatten().filter(|check| !check.holds);
            failed.map(|check| format!("`{}` in step {} of {}", check.claim, check.step, row.id)).collect()
        };
        let failed: Vec<_> = rows.iter().flat_map(failed).collect();
        faults.extend((!failed.is_empty()).then(|| format!("these claims do not hold: {}", failed.join(", "))));
        ensure!(faults.is_empty(), faults.join("\n"));
        Ok(())
    }
}

fn check(lesson: &Lesson, checker: &mut ClaimChecker) -> Vec<Check> {
    let checks = lesson.claims().map(|(step, claim)| {
        let measured = checker.measure(claim);
        Check {
            step,
            claim: claim.name.clone(),
            expected: claim.expected,
            tolerance: claim.tolerance,
            holds: measured.as_ref().is_ok_and(|&measured| claim.holds(measured)),
            error: measured.as_ref().err().map(|error| format!("{error:#}")),
            measured: measured.ok(),
        }
    });
    checks.collect()
}

impl Row {
    fn describe(&self) -> String {
        let mut text = format!("{:<8} {:>2} steps {:>2} claims   {}\n", self.id, self.steps, self.claims, self.title);
        for Check { step, claim, expected, tolerance, measured, error, holds } in self.checks.iter().flatten() {
            let found = measured.map(|value| digits(value, 4)).or(error.clone()).unwrap_or_default();
            let verdict = if *holds { "holds" } else { "FAILS" };
            text += &format!("  {verdict}  step {step} {claim}: {found}, expected {expected} ± {tolerance}\n");
        }
        text
    }
}
