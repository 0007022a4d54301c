//! Keeps the last state in a file for the next start.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::platform::{IS_BROWSER, Job, files};
use crate::state::{Bookmark, Document, Recent};

pub const FILE_NAME: &str = "last-state.toml";

const PAUSE: Duration = Duration::from_secs(2);

pub struct Autosave {
    /// The folder for the program's data, if the system has one.
    home: Option<PathBuf>,
    /// Whether the stored state could be neither read nor set aside, and so must be left alone.
    is_blocked: bool,
    /// The last state as this window last read or wrote it. The file may also have another window's changes.
    written: Document,
    writing: Option<Job<Document>>,
    /// Whether the last attempt failed, which the user has been told.
    is_failing: bool,
    /// When to look for changes again, by egui's clock.
    next_check: f64,
}

impl Autosave {
    pub fn new(home: Option<PathBuf>) -> Self {
        Self {
            home,
            is_blocked: false,
            written: Document::default(),
            writing: None,
            is_failing: false,
            next_check: 0.0,
        }
    }

    pub fn start_from(&mut self, stored: Document) -> &Document {
        self.written = stored;
        &self.written
    }

    pub fn home(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    /// A name in the home folder that no file has.
    pub fn unused_path(&self, stem: &str) -> Option<PathBuf> {
        unused_path(self.home.as_ref().filter(|home| files::create_folder(home).is_ok())?, stem)
    }

    /// The file that an earlier run has left.
    pub fn existing_file(&self) -> Option<PathBuf> {
        self.home.as_ref().map(|home| home.join(FILE_NAME)).filter(|path| files::exists(path))
    }

    /// Fails when writing the state starts to fail. It is tried again for as long as the window is open.
    pub fn check(&mut self) -> Result<()> {
        let Some(written) = self.writing.as_mut().and_then(Job::poll) else { return Ok(()) };
        self.writing = None;
        let was_failing = self.is_failing;
        let recorded = self.record(written);
        if was_failing { Ok(()) } else { recorded }
    }

    fn record(&mut self, written: Result<Document>) -> Result<()> {
        self.is_failing = written.is_err();
        self.written = written.with_context(|| tr!("This state will not come back at the next start"))?;
        Ok(())
    }

    /// Whether the next start would get these bookmarks.
    pub fn holds(&self, bookmarks: &[Bookmark]) -> bool {
        self.written.bookmarks == bookmarks
    }

    /// Keeps a file that could not be read from being overwritten, and gives the message that says so.
    pub fn set_aside(&mut self, path: &Path, error: &anyhow::Error) -> String {
        let error = format!("{error:#}");
        match self.unused_path("damaged-state").filter(|aside| files::rename(path, aside).is_ok()) {
            Some(aside) => tr!(
                "The last state could not be read, so it is kept as %{file}. %{error}",
                file = aside.display(),
                error
            ),
            None => {
                self.is_blocked = true;
                tr!("The last state could not be read, and is left as it is. %{error}", error)
            }
        }
    }

    /// Whether it is time to save. If not, a later frame is asked for.
    pub fn is_due(&self, context: &egui::Context) -> bool {
        if self.home.is_none() || self.is_blocked {
            return false;
        }
        let must_wait = context.input(|input| input.time) < self.next_check || self.writing.is_some();
        if must_wait {
            context.request_repaint_after(PAUSE);
        }
        !must_wait
    }

    pub fn save_in_background(&mut self, document: Document, context: &egui::Context) {
        if let Some((home, base)) = self.if_changed(&document) {
            self.writing = Job::start(async move |progress| {
                // It stops here if `save_now` has taken its place.
                progress.report("", 0.0)?;
                write(&document, &base, &home).map(|()| document)
            })
            .ok();
            self.next_check = context.input(|input| input.time) + PAUSE.as_secs_f64();
        }
    }

    /// Waits for any save that is under way, even if there is no document.
    pub fn save_now(&mut self, document: Option<Document>) -> Result<()> {
        // A page cannot wait for a job. One that has not finished there has not begun, and writes nothing once dropped.
        let finished = self
            .writing
            .take()
            .filter(|job| !IS_BROWSER || job.is_finished())
            .map_or(Ok(()), |job| self.record(job.wait()));
        let Some(document) = document else { return finished };
        let Some((home, base)) = self.if_changed(&document) else { return Ok(()) };
        self.record(write(&document, &base, &home).map(|()| document))
    }

    /// The folder, and what was written before.
    fn if_changed(&self, document: &Document) -> Option<(PathBuf, Document)> {
        let home = self.home.clone().filter(|_| !self.is_blocked && *document != self.written)?;
        Some((home, self.written.clone()))
    }
}

fn unused_path(home: &Path, stem: &str) -> Option<PathBuf> {
    (1..1000).map(|number| home.join(format!("{stem}-{number}.toml"))).find(|path| !files::exists(path))
}

fn write(document: &Document, base: &Document, home: &Path) -> Result<()> {
    files::create_folder(home).with_context(|| home.display().to_string())?;
    let (path, _lock) = (home.join(FILE_NAME), files::lock(&home.join("last-state.lock")));
    if !files::exists(&path) {
        return document.save(&path);
    }
    let mut merged = document.merged(base, &Document::read(&path)?, home)?;
    // Two windows together can have more than one file may hold.
    if merged.bookmarks.len() > Bookmark::MAX_COUNT {
        let aside = unused_path(home, "bookmarks").with_context(|| home.display().to_string())?;
        Document { bookmarks: merged.bookmarks.split_off(Bookmark::MAX_COUNT), ..Document::default() }.save(&aside)?;
        Recent::add_to_stored(home, &aside)?;
    }
    merged.save(&path)
}
