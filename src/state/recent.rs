//! The files that were opened last.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::file::{read_text, write_whole};
use crate::platform::files;

const MAX_FILES: usize = 10;
const FILE_NAME: &str = "recent.toml";

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Recent {
    /// Newest first.
    pub files: Vec<PathBuf>,
}

impl Recent {
    /// The list is only a convenience, so one that is missing or damaged is an empty one.
    pub fn read(folder: &Path) -> Self {
        let text = read_text(&folder.join(FILE_NAME)).unwrap_or_default();
        toml::from_str(&text).unwrap_or_default()
    }

    pub fn add(&mut self, file: &Path) {
        let file = files::absolute(file).unwrap_or_else(|_| file.into());
        self.files.retain(|known| *known != file);
        self.files.insert(0, file);
        self.files.truncate(MAX_FILES);
    }

    /// The stored list may have files from another window.
    pub fn add_to_stored(folder: &Path, file: &Path) -> Result<()> {
        files::create_folder(folder)?;
        let _lock = files::lock(&folder.join("recent.lock"));
        let mut recent = Self::read(folder);
        recent.add(file);
        write_whole(&folder.join(FILE_NAME), toml::to_string(&recent)?.as_bytes())
    }
}
