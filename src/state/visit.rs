//! What a link leads to, once its files are found.

use super::{Bookmark, Request};

#[derive(Clone, Default)]
pub struct Visit {
    pub request: Request,
    pub bookmarks: Vec<Bookmark>,
    /// A built-in lesson's id, or a file.
    pub lesson: Option<String>,
    /// Counted from 0. With None, the lesson goes on where the user left it.
    pub step: Option<usize>,
}

/// A browser's tab keeps it as a state file, whose `[window]` table has the lesson.
#[cfg(any(test, target_arch = "wasm32"))]
impl Visit {
    pub fn to_text(&self) -> anyhow::Result<String> {
        let lesson = self.lesson.clone().zip(self.step).map(|(id, step)| (id, step as i64));
        let window = lesson.map(|(id, step)| toml::toml! { lesson = id step = step });
        let document =
            super::Document { snapshot: self.request.base.clone(), bookmarks: self.bookmarks.clone(), window };
        document.to_text(".".as_ref())
    }

    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let super::Document { snapshot, bookmarks, window } = super::Document::parse(text, ".".as_ref())?;
        let mut window = window.unwrap_or_default();
        let (lesson, step) = (super::take(&mut window, "lesson")?, super::take(&mut window, "step")?);
        Ok(Self { request: Request { base: snapshot, ..Request::default() }, bookmarks, lesson, step })
    }
}
