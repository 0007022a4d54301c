//! File dialogs, and the writing that follows one, as jobs in the background.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::platform::{Job, dialogs, files};
use crate::state::{Bookmark, has_extension};

/// The window's bookmarks, if a file that was written holds them.
pub type SavedBookmarks = Option<Arc<Vec<Bookmark>>>;

type Writing = Pin<Box<dyn Future<Output = Result<SavedBookmarks>>>>;

/// Writes a file once its path is known. It may have to await the GPU first.
pub struct FileWriter(Box<dyn FnOnce(PathBuf) -> Writing + Send>);

impl FileWriter {
    pub fn new(write: impl AsyncFnOnce(&Path) -> Result<()> + Send + 'static) -> Self {
        Self::of_bookmarks(async move |path| write(path).await.map(|()| None))
    }

    pub fn of_bookmarks(write: impl AsyncFnOnce(&Path) -> Result<SavedBookmarks> + Send + 'static) -> Self {
        Self(Box::new(|path| Box::pin(async move { write(&path).await })))
    }

    pub async fn write(self, path: &Path) -> Result<SavedBookmarks> {
        self.0(path.into()).await
    }
}

/// A file that is ready to be written once it has a name.
pub struct PendingSave {
    /// The dialog's title, in English.
    pub title: &'static str,
    /// The suggested name, with the extension that the file must have.
    pub name: PathBuf,
    pub writer: FileWriter,
}

pub enum Reply {
    Open(PathBuf),
    Saved(PathBuf, SavedBookmarks),
}

pub struct Dialogs {
    context: egui::Context,
    /// While one dialog is open, no other opens.
    pub is_open: bool,
    /// The dialog's job, whose result is None if it was cancelled.
    job: Option<Job<Option<Reply>>>,
}

impl Dialogs {
    pub fn new(context: &egui::Context) -> Self {
        Self { context: context.clone(), is_open: false, job: None }
    }

    pub fn open(&mut self, title: String, extensions: &[&str], folder: Option<&Path>) -> Result<()> {
        if self.is_open {
            return Ok(());
        }
        let both_cases = extensions.iter().flat_map(|word| [word.to_string(), word.to_uppercase()]).collect();
        let filters = [(extensions.join(", "), both_cases), (tr!("All files"), vec!["*".into()])];
        self.await_reply(dialogs::pick_file(title, &filters, folder), async |file| Ok(Reply::Open(file)))
    }

    pub fn save(&mut self, PendingSave { title, name, writer }: PendingSave, folder: Option<&Path>) -> Result<()> {
        if self.is_open {
            return Ok(());
        }
        let extension = name.extension().unwrap_or_default().to_string_lossy().into_owned();
        let title = tr!(title).trim_end_matches('…').to_owned();
        let filters = [(extension.clone(), vec![extension.clone()])];
        self.await_reply(dialogs::save_file(title, &filters, folder, &name.to_string_lossy()), async move |chosen| {
            let path = with_extension(chosen, &extension)?;
            let bookmarks = writer.write(&path).await?;
            Ok(Reply::Saved(path, bookmarks))
        })
    }

    fn await_reply(
        &mut self,
        dialog: impl Future<Output = Option<PathBuf>> + Send + 'static,
        then: impl AsyncFnOnce(PathBuf) -> Result<Reply> + Send + 'static,
    ) -> Result<()> {
        let context = self.context.clone();
        self.job = Some(Job::start(async move |progress| {
            let reply = match dialog.await {
                Some(file) => then(file).await.map(Some),
                None => Ok(None),
            };
            progress.report("", 1.0)?;
            context.request_repaint();
            reply
        })?);
        self.is_open = true;
        Ok(())
    }

    pub fn poll(&mut self) -> Result<Option<Reply>> {
        let Some(job) = &mut self.job else { return Ok(None) };
        // The job wakes the window just before it ends, so its result may be one more frame away.
        if job.progress.latest().1 == 1.0 {
            self.context.request_repaint();
        }
        let Some(reply) = job.poll() else { return Ok(None) };
        (self.job, self.is_open) = (None, false);
        reply
    }
}

/// The dialog has asked about replacing the name as typed, but not about that name plus an extension.
fn with_extension(chosen: PathBuf, extension: &str) -> Result<PathBuf> {
    if has_extension(&chosen, extension) {
        return Ok(chosen);
    }
    let path = chosen.with_added_extension(extension);
    let refusal = tr!("%{file} exists; type its whole name to replace it", file = path.display());
    Some(path).filter(|path| !files::exists(path)).context(refusal)
}
