//! `bouncelab compare`

use std::fmt::Write;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::Subject;
use crate::engine::{COMPARED_PIXELS, compare};
use crate::platform::{Progress, block_on};
use crate::render::{CONTENDERS, Needs};
use crate::trace::{digits, percent};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    subject: Subject,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Options {
    pub fn run(self) -> Result<String> {
        let mut subject = self.subject.load()?;
        subject.size = self.subject.overrides.size.unwrap_or(subject.size.with_area_at_most(COMPARED_PIXELS));
        let ((gpu, inputs), mut rows) = (subject.upload(Needs::RAY_TRACER, true)?, Vec::new());
        block_on(compare(&gpu, &inputs, &Progress::default(), |measured| rows.push(measured)))?;
        if self.json {
            return Ok(json!({"adapter": gpu.adapter.name, "size": inputs.size, "rows": rows}).to_string());
        }
        let mut text = format!(
            "{} at {}\n\n{:<18}{:>8}{:>8}{:>15}{:>10}{:>8}\n",
            gpu.name(),
            inputs.size,
            "",
            "error",
            "light",
            "whole picture",
            "ms",
            "MiB"
        );
        for contender in CONTENDERS.iter() {
            let Some(row) = rows.iter().find(|row| row.technique == contender.name) else {
                writeln!(text, "{:<18}  needs `environment.map`", contender.label)?;
                continue;
            };
            let [error, energy, whole] =
                [row.error, row.energy, row.picture_error].map(|share| share.map_or("-".into(), percent));
            let (ms, mebibytes) = (digits(row.ms, 3), row.bytes as f64 / f64::from(1 << 20));
            writeln!(text, "{:<18}{error:>8}{energy:>8}{whole:>15}{ms:>10}{mebibytes:>8.1}", contender.label)?;
        }
        Ok(
            text + "\nError and light are shares of the ray tracer's sky light and bounce. The whole picture's error is against the\npath tracer, and includes all further bounces. A time is for a finished picture, with 16 frames where there is noise."
        )
    }
}
