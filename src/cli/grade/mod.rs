//! `bouncelab grade`

mod class;
mod report;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::{UniformFlags, headless_gpu, link, print, printable};
use crate::homework::{Class, Grader, Submission};
use crate::language::Language;
use crate::platform::block_on;
use crate::settings::{Patch, Settings, ShaderSource, Uniforms};
use class::Format;

#[derive(Args)]
pub struct Options {
    /// An ssrFragment.glsl or a link that carries one, or a folder, a .zip or a .7z of submissions
    #[arg(value_name = "FILE|FOLDER|ZIP")]
    path: PathBuf,
    #[command(flatten)]
    uniforms: UniformFlags,
    /// The findings' language
    #[arg(long, value_name = "LANG", ignore_case = true, default_value = "en")]
    lang: Language,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
    /// Print CSV, a row for each submission, instead of text
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Options {
    pub fn run(mut self) -> Result<()> {
        self.lang.make_current();
        let mut uniforms = self.uniforms.parse()?;
        if let Some(address) = link::address_in(&self.path) {
            let settings = link::request(address, Patch::default())?.base.settings.over(Settings::default());
            let ShaderSource::File(path) = settings.shader else {
                bail!("this link carries no shader of its sender's")
            };
            self.path = path;
            uniforms = Uniforms::parse(
                [settings.uniforms.assignments(), uniforms.assignments()].concat().iter().map(String::as_str),
            )?;
        }
        if self.csv || Class::is_at(&self.path) {
            let format = if self.csv {
                Format::Csv
            } else if self.json {
                Format::Json
            } else {
                Format::Table
            };
            return class::grade(&self.path, &uniforms, format);
        }
        let submission = Submission::read(&self.path)?.with_uniforms(&uniforms);
        // A mistake in the text is told without waiting for a GPU.
        submission.translate()?;
        let grade = block_on(block_on(Grader::new(&headless_gpu()?))?.grade(&submission))?;
        let text = || printable(&report::describe(&grade, Some(&self.path), &uniforms));
        print(if self.json { serde_json::to_string(&grade)? } else { text() })?;
        let left: Vec<_> = grade.tasks.iter().filter(|task| !task.passed).map(|task| task.task).collect();
        ensure!(left.is_empty(), "{}: not passed: {}", submission.name, left.join(", "));
        Ok(())
    }
}
