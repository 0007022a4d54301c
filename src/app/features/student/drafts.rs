//! This window's edits to each shader, and keeping them stored until they are saved or given up.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};

use crate::state::{Draft, StoredDraft};

#[derive(Default)]
pub struct Drafts {
    /// The edits, by [`Draft::key_of`] their shaders.
    edits: HashMap<String, Edits>,
    /// All that the data folder held when it was last read, from any window.
    stored: Vec<StoredDraft>,
}

#[derive(Default)]
struct Edits {
    /// The draft, or None once the text is the file's again.
    draft: Option<Draft>,
    stored: Option<StoredDraft>,
}

impl Edits {
    fn is_stored(&self) -> bool {
        self.draft.as_ref() == self.stored.as_ref().filter(|stored| stored.exists()).map(|stored| &stored.draft)
    }

    fn store(&mut self, key: &str, home: Option<&Path>) -> Result<()> {
        self.stored = match (&self.draft, home) {
            (Some(draft), Some(home)) => Some(draft.store(key, self.stored.as_ref(), home)?),
            (Some(_), None) => anyhow::bail!(tr!("this computer has no folder for the program's data")),
            (None, _) => self.stored.iter().try_for_each(StoredDraft::remove).map(|()| None)?,
        };
        Ok(())
    }
}

impl Drafts {
    pub fn get(&self, key: &str) -> Option<&Draft> {
        self.edits.get(key)?.draft.as_ref()
    }

    pub fn set(&mut self, key: &str, draft: Option<Draft>) {
        self.edits.entry(key.into()).or_default().draft = draft;
    }

    /// Goes on from a stored draft. Any other edits to that shader must have been stored, and stay so.
    pub fn resume(&mut self, key: &str, stored: StoredDraft) {
        self.edits.insert(key.into(), Edits { draft: Some(stored.draft.clone()), stored: Some(stored) });
    }

    /// Leaves a stored draft where it is, for the user to come back to.
    pub fn set_aside(&mut self, key: &str) {
        self.edits.retain(|other, edits| other != key || !edits.is_stored());
    }

    /// Tries them all, even if one fails.
    pub fn store(&mut self, home: Option<&Path>) -> Result<()> {
        let unstored = self.edits.iter_mut().filter(|(_, edits)| !edits.is_stored());
        let results: Vec<_> = unstored.map(|(key, edits)| edits.store(key, home)).collect();
        results
            .into_iter()
            .collect::<Result<()>>()
            .with_context(|| tr!("Your edits will not come back at the next start"))
    }

    /// The keys of the shaders whose edits would be lost if the window closed now.
    pub fn unstored(&self) -> impl Iterator<Item = &str> {
        let at_risk = self.edits.iter().filter(|(_, edits)| edits.draft.is_some() && !edits.is_stored());
        at_risk.map(|(key, _)| key.as_str())
    }

    pub fn read_folder(&mut self, home: Option<&Path>) -> Result<()> {
        self.stored = home.map_or(Ok(Vec::new()), StoredDraft::list)?;
        Ok(())
    }

    /// The stored drafts, the newest first, apart from the one that this window is editing under that key.
    pub fn others(&self, key: &str) -> impl Iterator<Item = &StoredDraft> {
        let own = self.edits.get(key).and_then(|edits| edits.stored.as_ref());
        self.stored.iter().filter(move |stored| own.is_none_or(|own| own.file != stored.file))
    }
}
