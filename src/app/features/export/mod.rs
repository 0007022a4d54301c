//! All that the window can write to a file. Each is taken as it is when the user asks for it.

mod images;
mod stamp;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::app::features::inspection::context::ViewContext;
use crate::app::services::dialogs::{FileWriter, PendingSave};
use crate::lesson::lesson_text;
use crate::state::{Bookmark, Document, Snapshot, folder_of, write_whole};

#[derive(Default)]
pub struct Exporter {
    /// Whether exported pictures carry their settings.
    pub stamp: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExportAction {
    Save(ExportKind),
    ToggleStamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum ExportKind {
    State,
    Lecture,
    Lesson,
    Png,
    Exr,
    Json,
    Csv,
    Starter,
}

impl ExportKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::State => "Save the state as…",
            Self::Lecture => "Save the bookmarks as…",
            Self::Lesson => "Save the bookmarks as a lesson…",
            Self::Png => "Export the bare view as PNG…",
            Self::Exr => "Export its raw values as EXR…",
            Self::Json => "Export the trace as JSON…",
            Self::Csv => "Export the trace as CSV…",
            Self::Starter => "Save a starter shader…",
        }
    }
}

impl Exporter {
    /// `snapshot` is what a state file is to hold, and `bookmarks` what a lecture is.
    pub fn prepare(
        &self,
        kind: ExportKind,
        snapshot: Snapshot,
        bookmarks: &Arc<Vec<Bookmark>>,
        context: &egui::Context,
        cx: &ViewContext,
    ) -> Result<PendingSave> {
        let scene = Path::new(&cx.session.scene_name()).with_extension("").display().to_string();
        let view = cx.source_on_show().shown_as().name;
        let document = |document: Document| FileWriter::new(async move |path| document.save(path));
        let text = |text: String| FileWriter::new(async move |path| write_whole(path, text.as_bytes()));
        let trace = || cx.probe.trace().with_context(|| tr!("There is no trace yet. Click a pixel first."));
        let (name, writer) = match kind {
            ExportKind::State => (format!("{scene}.toml"), document(snapshot.into())),
            ExportKind::Lecture => {
                ("lecture.toml".into(), document(Document { bookmarks: bookmarks.to_vec(), ..Document::default() }))
            }
            ExportKind::Lesson => {
                ensure!(!bookmarks.is_empty(), tr!("There are no bookmarks yet."));
                let bookmarks = bookmarks.clone();
                let writer = FileWriter::new(async move |path| {
                    let title = path.file_stem().unwrap_or_default().to_string_lossy();
                    write_whole(path, lesson_text(&title, &bookmarks, folder_of(path))?.as_bytes())
                });
                ("lesson.md".into(), writer)
            }
            ExportKind::Png => (format!("{scene}-{view}.png"), images::png(cx, self.stamp, context)?),
            ExportKind::Exr => (format!("{scene}-{view}.exr"), images::exr(cx, self.stamp)?),
            ExportKind::Json => {
                let first = trace()?.rays.first().map_or(0, |ray| ray.number) / trace()?.rays_per_run.max(1);
                let frame = first / cx.session.settings.indirect_samples;
                let explained = cx.engine.renderer().explain_shadow(trace()?.clone());
                let writer = FileWriter::new(async move |path| {
                    write_whole(path, explained().await?.to_json(frame, false, ())?.as_bytes())
                });
                (format!("{scene}-trace.json"), writer)
            }
            ExportKind::Starter => ("ssrFragment.glsl".into(), text(crate::homework::STARTER.into())),
            // Without a byte order mark, Excel reads it in the system's code page.
            ExportKind::Csv => (format!("{scene}-trace.csv"), text(format!("\u{feff}{}", trace()?.to_csv()?))),
        };
        let bookmarks = (kind == ExportKind::Lecture).then(|| bookmarks.clone());
        Ok(PendingSave { title: kind.label(), name: name.into(), writer, bookmarks })
    }
}
