//! The `[window]` table of the file that brings the last state back at the next start.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::dock::{Dock, Layout};
use super::feature_set::FeatureSet;
use crate::app::features::lecture::bookmarks::Bookmarks;
use crate::app::features::lessons::LessonProgress;
use crate::app::ui::theme::Theme;
use crate::language::Language;
use crate::platform::files;
use crate::state::Document;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct WindowState {
    theme: Theme,
    language: Option<Language>,
    lessons: BTreeMap<String, LessonProgress>,
    stamp: bool,
    /// Whether the bookmarks are in no file but this.
    unsaved_bookmarks: bool,
    /// The file that they were last opened from or saved to.
    lecture: Option<String>,
    /// The one that was visited last, counted from 0.
    bookmark: Option<usize>,
    /// Where the desktop program's links lead.
    site: Option<String>,
    layout: Option<Layout>,
}

impl WindowState {
    pub fn of(features: &FeatureSet, bookmarks: &Bookmarks, dock: &Dock) -> Self {
        Self {
            theme: features.preferences.theme,
            language: features.preferences.language,
            lessons: features.lessons.progress.clone(),
            stamp: features.exporter.stamp,
            unsaved_bookmarks: bookmarks.is_unsaved(),
            lecture: bookmarks.file.as_deref().and_then(|file| Some(files::absolute(file).ok()?.display().to_string())),
            bookmark: bookmarks.current,
            site: features.links.chosen_site.clone(),
            layout: dock.layout(),
        }
    }
}

/// Brings back the window and the bookmarks, and gives all that was read. A failure changes nothing.
pub fn restore(path: &Path, features: &mut FeatureSet, dock: &mut Dock) -> Result<Document> {
    let document = Document::read(path)?;
    let in_file = || path.display().to_string();
    let window: WindowState = document.window.clone().unwrap_or_default().try_into().with_context(in_file)?;
    *dock = window.layout.as_ref().map(Dock::new).transpose().with_context(in_file)?.unwrap_or_default();
    (features.preferences.theme, features.preferences.language) = (window.theme, window.language);
    (features.exporter.stamp, features.lessons.progress) = (window.stamp, window.lessons);
    (features.bookmarks.current, features.links.chosen_site) = (window.bookmark, window.site);
    features.bookmarks.set_list(document.bookmarks.clone().into());
    features.bookmarks.file = window.lecture.map(PathBuf::from);
    if !window.unsaved_bookmarks {
        features.bookmarks.mark_saved();
    }
    Ok(document)
}
