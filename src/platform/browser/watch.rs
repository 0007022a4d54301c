//! Noticing that files have been given to the page again.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::{files, host};

pub struct Watch {
    keys: Vec<String>,
    seen: Cell<u32>,
}

impl Watch {
    /// A file arrives whole.
    pub const SETTLING: Duration = Duration::ZERO;

    /// The page asks for a frame whenever a file arrives, so nothing needs waking.
    pub fn new(files: &[PathBuf], _wake: impl Fn() + Send + 'static) -> Result<Self> {
        let watch = Self { keys: files.iter().map(|file| files::key(file)).collect(), seen: Cell::new(0) };
        watch.take_change();
        Ok(watch)
    }

    pub fn is_settling(&self) -> bool {
        false
    }

    /// True once for each change.
    pub fn take_change(&self) -> bool {
        let latest = self.keys.iter().map(|key| host::file_revision(key)).max().unwrap_or(0);
        self.seen.replace(latest) < latest
    }
}
