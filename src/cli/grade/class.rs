//! Grades every submission of a class, and prints a row for each.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::report;
use crate::cli::{headless_gpu, print, printable};
use crate::homework::{Class, Grade, Grader, HandIn, Submission};
use crate::platform::block_on;
use crate::settings::Uniforms;
use crate::trace::as_text;

const STATUS_WIDTH: usize = 17;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Table,
    Json,
    Csv,
}

struct Row {
    name: String,
    /// The shader's path from the class's folder, or the submission's own name if no shader was found.
    file: String,
    path: Option<PathBuf>,
    grade: Result<Grade, String>,
    /// What the teacher should know about the choice of the file.
    notes: Vec<String>,
}

pub fn grade(path: &Path, uniforms: &Uniforms, format: Format) -> Result<()> {
    let Class { hand_ins, notes } = Class::open(path)?;
    notes.iter().for_each(|note| eprintln!("note: {}", printable(note)));
    let mut grader = new_grader()?;
    let width = hand_ins.iter().map(|it| it.name.width()).chain(["submission".len()]).max().unwrap_or(0).min(48);
    let line = |name: &str, rest: String| match format {
        Format::Table => print(printable(&format!("{}  {rest}", padded(name, width)).replace('\n', " "))),
        _ => Ok(()),
    };
    line(
        "submission",
        ["direct", "march", "indirect"].map(|task| padded(task, STATUS_WIDTH)).concat()
            + "findings (advice in brackets)",
    )?;
    let mut rows = Vec::new();
    for hand_in in &hand_ins {
        let row = Row::of(hand_in, uniforms, &mut grader);
        line(&row.name, row.grade.as_ref().map_or_else(Clone::clone, cells))?;
        rows.push(row);
    }
    print(match format {
        Format::Table => printable(&footer(&rows, uniforms)),
        Format::Json => serde_json::to_string(&rows.iter().map(Row::to_json).collect::<Vec<_>>())?,
        Format::Csv => to_csv(&rows)?,
    })?;
    ensure!(rows.iter().all(Row::passes), "{}: {}", path.display(), summary(&rows));
    Ok(())
}

fn new_grader() -> Result<Grader> {
    block_on(Grader::new(&headless_gpu()?))
}

/// A shader that brings the device down must not take the next student's grade with it.
fn grade_safely(grader: &mut Grader, submission: &Submission) -> Result<Grade> {
    submission.translate()?;
    let graded = catch_unwind(AssertUnwindSafe(|| block_on(grader.grade(submission))));
    let graded = graded.unwrap_or_else(|_| {
        Err(anyhow!(tr!("%{name}: it could not be translated for the GPU", name = submission.name)))
    });
    if graded.is_err() {
        *grader = new_grader()?;
    }
    graded
}

impl Row {
    /// Of several files that may be the one, the worst counts, so that nobody passes on a file that they did not mean.
    fn of(hand_in: &HandIn, uniforms: &Uniforms, grader: &mut Grader) -> Self {
        let row = |file: String, path, grade: Result<Grade>| Self {
            name: hand_in.name.clone(),
            file,
            path,
            grade: grade.map_err(|error| format!("{error:#}")),
            notes: Vec::new(),
        };
        let (candidates, mut notes) = match hand_in.shaders() {
            Ok(found) => found,
            Err(error) => return row(hand_in.name.clone(), None, Err(error)),
        };
        let rows = candidates.into_iter().map(|candidate| {
            let grade = candidate.submission.and_then(|it| grade_safely(grader, &it.with_uniforms(uniforms)));
            row(candidate.name, candidate.path, grade)
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| row.grade.as_ref().ok().map(Grade::tasks_passed));
        notes.extend(compare_candidates(&rows));
        let mut worst = rows.swap_remove(0);
        worst.notes = worst.grade.iter().flat_map(|grade| grade.notes.clone()).chain(notes).collect();
        worst
    }

    fn passes(&self) -> bool {
        self.grade.as_ref().is_ok_and(Grade::passes)
    }

    fn to_json(&self) -> serde_json::Value {
        let Self { name: submission, file, notes, .. } = self;
        let passed = self.passes();
        match &self.grade {
            Ok(Grade { tasks, .. }) => {
                json!({"submission": submission, "file": file, "passed": passed, "tasks": tasks, "notes": notes})
            }
            Err(error) => {
                json!({"submission": submission, "file": file, "passed": passed, "tasks": [], "error": error, "notes": notes})
            }
        }
    }
}

/// A note on one student's several files, of which the first counts.
fn compare_candidates(rows: &[Row]) -> Option<String> {
    let [counted, _, ..] = rows else { return None };
    let verdicts =
        |row: &Row| row.grade.as_ref().ok().map(|grade| Vec::from_iter(grade.tasks.iter().map(|it| it.passed)));
    let count = rows.len();
    if rows.iter().all(|row| verdicts(row) == verdicts(counted)) {
        return Some(tr!("%{count} files could be the one, and they get the same grade.", count));
    }
    let result = |row: &Row| match &row.grade {
        Ok(grade) => tr!(
            "%{file} passes %{passed} of %{count} tasks",
            file = row.file,
            passed = grade.tasks_passed(),
            count = grade.tasks.len()
        ),
        Err(_) => tr!("%{file} cannot be graded", file = row.file),
    };
    let results = rows.iter().map(result).collect::<Vec<_>>().join("; ");
    Some(tr!(
        "%{count} files could be the one, and they disagree: %{results}. The first counts until you choose.",
        count,
        results
    ))
}

/// A Chinese character takes two columns.
fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

fn cells(grade: &Grade) -> String {
    let statuses: String = grade.tasks.iter().map(|task| padded(&task.status.label(), STATUS_WIDTH)).collect();
    let ids: Vec<_> =
        grade.findings().map(|it| if it.advice { format!("({})", it.id) } else { it.id.to_string() }).collect();
    statuses + &ids.join(" ")
}

fn summary(rows: &[Row]) -> String {
    let (passed, refused) =
        (rows.iter().filter(|row| row.passes()).count(), rows.iter().filter(|row| row.grade.is_err()).count());
    tr!(
        "%{passed} of %{count} students pass every task, and %{refused} could not be graded",
        passed,
        count = rows.len(),
        refused
    )
}

fn footer(rows: &[Row], uniforms: &Uniforms) -> String {
    if let [Row { grade: Ok(grade), path, notes, .. }] = rows {
        let grade = Grade { notes: notes.clone(), ..grade.clone() };
        return format!("\n{}", report::describe(&grade, path.as_deref(), uniforms));
    }
    let graded = || rows.iter().filter_map(|row| Some((row, row.grade.as_ref().ok()?)));
    let mut text: String =
        rows.iter().flat_map(|row| row.notes.iter().map(|note| format!("note: {}: {note}\n", row.name))).collect();
    text += &summary(rows);
    if let Some(path) = graded().find_map(|(row, grade)| row.path.as_ref().filter(|_| !grade.passes())) {
        let advice = tr!("For the evidence, grade one student alone:");
        text += &format!("\n{advice}\n  bouncelab grade {}{}", report::quoted_path(path), report::flags(uniforms));
    }
    format!("\n{text}")
}

fn to_csv(rows: &[Row]) -> Result<String> {
    // Excel needs the byte order mark to read UTF-8.
    let mut table = csv::Writer::from_writer(Vec::from("\u{feff}"));
    table.write_record([
        "submission",
        "passed",
        "direct",
        "march",
        "indirect",
        "mistakes",
        "advice",
        "file",
        "error",
        "notes",
    ])?;
    for row in rows {
        let grade = row.grade.as_ref().ok();
        let status = |task: usize| grade.map_or("", |grade| grade.tasks[task].status.into());
        let ids = |advice| {
            grade
                .iter()
                .flat_map(|it| it.findings())
                .filter(|it| it.advice == advice)
                .map(|it| it.id.to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let (error, notes) = (row.grade.as_ref().err().map_or("", String::as_str), row.notes.join(" "));
        let cells = [
            &row.name,
            &*row.passes().to_string(),
            status(0),
            status(1),
            status(2),
            &ids(false),
            &ids(true),
            &row.file,
            error,
            &notes,
        ];
        table.write_record(cells.map(|cell| as_text(&printable(cell).replace('\n', " "))))?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}
