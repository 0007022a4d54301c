//! Something that a setting names, loaded in the background and again whenever its file is saved.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::engine::{Background, Watch};
use crate::settings::Source;

pub struct Attachment<Word, T> {
    /// The last that loaded. It stays when a later load fails.
    pub current: Option<Arc<T>>,
    pub failure: Option<String>,
    asked: Option<Source<Word>>,
    /// What `current` came from.
    loaded: Option<Source<Word>>,
    loading: Option<Background<Option<Arc<T>>>>,
    watch: Option<Watch>,
}

impl<Word, T> Default for Attachment<Word, T> {
    fn default() -> Self {
        Self { current: None, failure: None, asked: None, loaded: None, loading: None, watch: None }
    }
}

impl<Word: Clone + PartialEq + Send + 'static, T: Send + Sync + 'static> Attachment<Word, T> {
    /// Says whether a new one has arrived.
    pub fn follow(
        &mut self,
        source: &Source<Word>,
        context: &egui::Context,
        load: impl FnOnce(&Source<Word>) -> Result<Option<Arc<T>>> + Send + 'static,
    ) -> Result<bool> {
        let is_new = self.asked.replace(source.clone()).as_ref() != Some(source);
        if is_new {
            let context = context.clone();
            // A folder that cannot be watched costs only the reloading.
            self.watch = match source {
                Source::File(path) => Watch::new(std::slice::from_ref(path), move || context.request_repaint()).ok(),
                Source::BuiltIn(_) => None,
            };
        }
        if is_new || self.watch.as_ref().is_some_and(Watch::take_change) {
            let source = source.clone();
            self.loading = Some(Background::start(move |_| load(&source))?);
        }
        if self.watch.as_ref().is_some_and(Watch::is_settling) {
            context.request_repaint_after(Duration::from_millis(30));
        }
        let Some(loaded) = self.loading.as_mut().and_then(Background::poll) else { return Ok(false) };
        (self.loading, self.failure) = (None, loaded.as_ref().err().map(|error| format!("{error:#}")));
        (self.current, self.loaded) = (loaded?, self.asked.clone());
        Ok(true)
    }

    /// The source of the last that loaded.
    pub fn last_good(&self) -> Option<Source<Word>> {
        self.loaded.clone()
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }
}
