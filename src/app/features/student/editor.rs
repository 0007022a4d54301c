//! The shader's text: its file, and the edits that the file does not have yet.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::app::services::asset_loader::AssetLoader;
use crate::app::services::dialogs::{FileWriter, PendingSave};
use crate::app::session::Notice;
use crate::app::session::context::ActionContext;
use crate::homework::Submission;
use crate::platform::{IS_BROWSER, files};
use crate::settings::{BuiltInShader, ShaderSource};
use crate::state::{Draft, write_whole};

/// In typing, before the shader is compiled and the draft stored.
const PAUSE_SECONDS: f64 = 0.6;
const NEW_NAME: &str = "ssrFragment.glsl";

#[derive(Default)]
pub struct Editor {
    source: Option<ShaderSource>,
    file: AssetLoader<BuiltInShader, ShaderFile>,
    /// By their sources. None is one that has been given up, so that a stored copy does not bring it back.
    drafts: HashMap<String, Option<Draft>>,
    /// By egui's clock, until the pause after it.
    edited_at: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditorAction {
    Edit(String),
    Save,
    /// Gives the draft up for the file's text.
    UseFile,
    /// Lets the draft replace what the file has now, when it is saved.
    KeepDraft,
}

struct ShaderFile {
    /// With `\n` for every line break. None if the file has gone, and only a draft is left.
    text: Option<String>,
    line_break: &'static str,
    stored_draft: Option<Draft>,
}

impl ShaderFile {
    fn open(source: &ShaderSource, home: Option<&Path>) -> Result<Option<Self>> {
        let stored_draft = home.map(|home| Draft::read(home, source)).transpose()?.flatten();
        let text = match Submission::open(source) {
            Ok(None) => return Ok(None),
            Ok(Some(submission)) => Some(submission.text),
            Err(_) if stored_draft.is_some() && !files::exists(source.to_string().as_ref()) => None,
            Err(error) => return Err(error),
        };
        let line_break = if text.as_ref().is_some_and(|text| text.contains("\r\n")) { "\r\n" } else { "\n" };
        Ok(Some(Self { text: text.as_deref().map(with_plain_breaks), line_break, stored_draft }))
    }
}

fn with_plain_breaks(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

impl Editor {
    fn key(&self) -> String {
        self.source.as_ref().map(ToString::to_string).unwrap_or_default()
    }

    /// Each source has its own, and so its own undo history.
    pub fn id(&self) -> egui::Id {
        egui::Id::unique(("source", self.key()))
    }

    fn saved(&self) -> Option<&str> {
        self.file.current.as_ref()?.text.as_deref()
    }

    fn draft(&self) -> Option<&Draft> {
        self.drafts.get(&self.key())?.as_ref()
    }

    /// None until it has been read.
    pub fn text(&self) -> Option<&str> {
        self.draft().map(|draft| draft.text.as_str()).or(self.saved())
    }

    pub fn is_edited(&self) -> bool {
        self.draft().is_some()
    }

    /// Whether the file has changed too.
    pub fn is_in_conflict(&self) -> bool {
        self.draft().zip(self.saved()).is_some_and(|(draft, saved)| !draft.is_based_on(saved))
    }

    /// A lesson's mystery may be edited, but not kept.
    pub fn is_users_own(&self) -> bool {
        matches!(self.source, Some(ShaderSource::File(_) | ShaderSource::BuiltIn(BuiltInShader::Starter)))
    }

    pub fn file_name(&self) -> String {
        match &self.source {
            Some(ShaderSource::File(path)) => path.file_name().unwrap_or_default().to_string_lossy().into(),
            _ => NEW_NAME.into(),
        }
    }

    pub fn failure(&self) -> Option<&String> {
        self.file.failure.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.file.is_loading() || self.edited_at.is_some()
    }

    pub fn perform(&mut self, action: EditorAction, cx: &mut ActionContext) -> Result<()> {
        let (saved, mut draft) = (self.saved().unwrap_or_default(), self.draft().cloned());
        match action {
            EditorAction::Edit(text) => {
                draft.get_or_insert_with(|| Draft::new(String::new(), saved)).text = with_plain_breaks(&text);
                self.drafts.insert(self.key(), draft.filter(|draft| Some(&*draft.text) != self.saved()));
                self.edited_at = Some(cx.egui.input(|input| input.time));
                Ok(())
            }
            EditorAction::Save => self.save(cx),
            EditorAction::UseFile => self.set_draft(None, cx.autosave.home()),
            EditorAction::KeepDraft => {
                let rebased = draft.map(|draft| Draft::new(draft.text, saved));
                self.set_draft(rebased, cx.autosave.home())
            }
        }
    }

    fn set_draft(&mut self, draft: Option<Draft>, home: Option<&Path>) -> Result<()> {
        self.drafts.insert(self.key(), draft);
        self.store(home)
    }

    /// As the window closes, or another shader opens.
    pub fn finish_typing(&mut self, home: Option<&Path>) -> Result<()> {
        self.edited_at.take().map_or(Ok(()), |_| self.store(home))
    }

    fn store(&self, home: Option<&Path>) -> Result<()> {
        let Some((home, source)) = home.zip(self.source.as_ref()).filter(|_| self.is_users_own()) else {
            return Ok(());
        };
        Draft::store(self.draft(), home, source).with_context(|| tr!("Your edits will not come back at the next start"))
    }

    fn save(&mut self, cx: &mut ActionContext) -> Result<()> {
        ensure!(self.is_users_own(), tr!("A lesson's shader cannot be saved."));
        let (Some(text), Some(source), Some(file)) = (self.text(), self.source.clone(), self.file.current.clone())
        else {
            return Ok(());
        };
        let (text, bytes) = (text.to_owned(), text.replace('\n', file.line_break).into_bytes());
        // Writing over a file whose comments could not be decoded would destroy them.
        let is_whole = !self.saved().is_some_and(|saved| saved.contains(char::REPLACEMENT_CHARACTER));
        let path = match &source {
            ShaderSource::File(path) if is_whole && !IS_BROWSER => path,
            _ => {
                let name = if is_whole { self.file_name() } else { format!("utf8-{}", self.file_name()) }.into();
                let writer = FileWriter::new(async move |path| write_whole(path, &bytes));
                let save = PendingSave { title: "Save the shader as…", name, writer, bookmarks: None };
                return cx.dialogs.save(save, cx.loader.last_folder());
            }
        };
        // The watcher may not have told of a change yet.
        if files::exists(path) {
            self.file.current = ShaderFile::open(&source, None)?.map(Arc::new);
        }
        ensure!(!self.is_in_conflict(), tr!("The file has changed too. Choose which text to keep, and then save."));
        if self.is_edited() {
            write_whole(path, &bytes)?;
            self.file.current =
                Some(ShaderFile { text: Some(text), line_break: file.line_break, stored_draft: None }.into());
            cx.session.notice = Some(Notice::Done(tr!("Saved %{file}", file = path.display())));
        }
        self.set_draft(None, cx.autosave.home())
    }

    /// A file that has just been written with this very text is the shader from now on.
    pub fn adopt(&mut self, path: &Path, cx: &mut ActionContext) -> Result<()> {
        let written = || Submission::read(path).ok().map(|written| with_plain_breaks(&written.text));
        if IS_BROWSER || !self.is_users_own() || written().as_deref() != self.text() {
            return Ok(());
        }
        self.set_draft(None, cx.autosave.home())?;
        cx.loader.add_recent(path);
        cx.session.settings.apply("shader", &path.display().to_string().into())
    }

    pub fn update(&mut self, cx: &ActionContext) -> Result<()> {
        let (source, home) = (&cx.session.settings.shader, cx.autosave.home());
        if self.source.as_ref() != Some(source) {
            let stored = self.finish_typing(home);
            if !self.is_users_own() {
                self.drafts.remove(&self.key());
            }
            (self.source, self.file) = (Some(source.clone()), AssetLoader::default());
            stored?;
        }
        match self.edited_at.map(|time| time + PAUSE_SECONDS - cx.egui.input(|input| input.time)) {
            Some(wait) if wait > 0.0 => cx.egui.request_repaint_after_secs(wait as f32),
            _ => self.finish_typing(home)?,
        }
        let own_home = home.map(Path::to_owned);
        let open = async move |source: &ShaderSource| {
            if let ShaderSource::File(path) = source {
                files::fetch(path).await;
            }
            Ok(ShaderFile::open(source, own_home.as_deref())?.map(Arc::new))
        };
        let has_arrived = self.file.update(source, cx.egui, open)?;
        if self.file.is_loading() {
            cx.egui.request_repaint();
        }
        if let Some(file) = self.file.current.clone().filter(|_| has_arrived) {
            let draft = self.drafts.entry(self.key()).or_insert_with(|| file.stored_draft.clone());
            if draft.as_ref().is_some_and(|draft| Some(&draft.text) == file.text.as_ref()) {
                self.set_draft(None, home)?;
            }
        }
        Ok(())
    }
}
