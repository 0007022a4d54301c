//! `bouncelab render`

use std::io::Cursor;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use clap::{Args, CommandFactory, value_parser};
use image::{DynamicImage, ImageFormat};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{Cli, MAX_FRAMES, Subject};
use crate::engine::Engine;
use crate::render::View;
use crate::state::write_whole;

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
        for path in self.views.iter().map(|view| self.output.path(view)) {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            ensure!(folder.is_none_or(|folder| folder.is_dir()), "{}: its folder does not exist", path.display());
        }

        let mut engine = self.subject.load()?.engine(self.frames)?;
        if self.views.iter().any(|view| view.needs_rays) {
            finish_with_progress(&mut engine)?;
        }
        for view in &self.views {
            let picture = match self.output.format {
                ImageFormat::OpenExr => DynamicImage::from(engine.values(view)?),
                _ => DynamicImage::from(engine.renderer().photograph(view).wait(engine.gpu())?).into_rgb8().into(),
            };
            let mut bytes = Cursor::new(Vec::new());
            picture.write_to(&mut bytes, self.output.format)?;
            write_whole(&self.output.path(view), bytes.get_ref())?;
        }
        Ok(())
    }
}

/// The bar appears only on a terminal, and only once the render has proved long.
fn finish_with_progress(engine: &mut Engine) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} rays a pixel, {eta} left")?;
    let rays = engine.ray_numbers().len() as u64;
    let bar = ProgressBar::with_draw_target(Some(rays), ProgressDrawTarget::hidden()).with_style(style);
    let mut reveal_at = Some(Instant::now() + Duration::from_millis(500));
    let finished = engine.finish(|done| {
        if reveal_at.take_if(|time| *time <= Instant::now()).is_some() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.set_position(done.into());
    });
    bar.finish_and_clear();
    finished
}
