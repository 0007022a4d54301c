//! `bouncelab render`

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, CommandFactory, value_parser};
use image::ImageFormat;

use super::{Cli, MAX_FRAMES, Subject, finish_with_progress};
use crate::engine::{write_exr, write_png};
use crate::platform::files;
use crate::render::{DisplayTarget, Needs, Source, Tone, View};
use crate::settings::SPECS;
use crate::state::folder_of;

const PLACEHOLDER: &str = "{view}";

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    subject: Subject,
    /// A .png (as the window shows it) or .exr (raw linear values); `{view}` stands for the view's name
    #[arg(short, long, value_name = "FILE", value_parser = Output::parse)]
    output: Output,
    /// The views to write
    #[arg(long = "view", value_name = "NAME,...", value_delimiter = ',', default_value = "final")]
    views: Vec<&'static View>,
    /// Each pixel gets this many times `indirect.samples` rays
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..=MAX_FRAMES))]
    frames: u32,
}

#[derive(Clone)]
struct Output {
    pattern: String,
    format: ImageFormat,
}

impl Output {
    fn parse(pattern: &str) -> Result<Self> {
        match ImageFormat::from_path(pattern) {
            Ok(format @ (ImageFormat::Png | ImageFormat::OpenExr)) => Ok(Self { pattern: pattern.into(), format }),
            _ => bail!("the file's name must end in .png or .exr"),
        }
    }

    fn path(&self, view: &View) -> PathBuf {
        self.pattern.replace(PLACEHOLDER, view.name).into()
    }
}

impl Options {
    pub fn run(self) -> Result<()> {
        if self.views.len() > 1 && !self.output.pattern.contains(PLACEHOLDER) {
            let message =
                format!("several views need {PLACEHOLDER} in the file's name, such as -o '{PLACEHOLDER}.png'");
            Cli::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit();
        }
        // Found out now rather than after a long render.
        let paths: Vec<_> = self.views.iter().map(|view| self.output.path(view)).collect();
        for path in &paths {
            ensure!(folder_of(path).is_dir(), "{}: its folder does not exist", path.display());
            files::check_writable(path).with_context(|| format!("{}: cannot write it", path.display()))?;
        }
        let subject = self.subject.load()?;
        let named = SPECS.iter().filter_map(|spec| spec.file_in(&(spec.get)(&subject.settings)));
        let inputs: Vec<_> =
            named.chain(subject.scene.catalogue.files.clone()).flat_map(|it| it.canonicalize()).collect();
        for path in &paths {
            let is_input = path.canonicalize().is_ok_and(|path| inputs.contains(&path));
            ensure!(!is_input, "{}: the scene is drawn from this file, so it is not overwritten", path.display());
        }

        let mut engine = subject.engine(self.frames, self.views.iter().map(|view| view.needs).collect::<Needs>())?;
        finish_with_progress(&mut engine)?;
        for view in &self.views {
            let (path, display_target) =
                (self.output.path(view), DisplayTarget::whole(Source::Live(view), Tone::default(), engine.inputs()));
            match self.output.format {
                ImageFormat::OpenExr => write_exr(&path, &engine.values(view)?, None)?,
                _ => write_png(&path, engine.renderer().capture(&display_target).wait(engine.gpu())?)?,
            }
        }
        Ok(())
    }
}
