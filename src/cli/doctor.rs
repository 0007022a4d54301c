//! `bouncelab doctor`

use anyhow::{Result, ensure};
use clap::Args;

use super::{headless_gpu, print, printable};
use crate::doctor::Report;
use crate::platform::{Progress, block_on};

#[derive(Args)]
pub struct Options {
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Options {
    pub fn run(self) -> Result<()> {
        let report = block_on(Report::of(&headless_gpu()?, &Progress::default()))?;
        print(if self.json { serde_json::to_string(&report)? } else { printable(&report.to_string()) })?;
        ensure!(
            report.failures() == 0,
            "{} of the tests failed. Update your graphics driver; if that does not help, paste this report into a bug",
            report.failures()
        );
        Ok(())
    }
}
