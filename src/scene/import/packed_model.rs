//! An archive that holds a model and its files.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use unicode_normalization::UnicodeNormalization;

use super::limits::{self, Budget};
use crate::platform::archive::Archive;
use crate::platform::files;

pub struct PackedModel {
    archive: Archive,
    /// Each file's index, by its [`key`].
    entries: BTreeMap<String, usize>,
}

/// Models spell their files' names in any letter case, and macOS writes é as e and an accent.
pub fn loosely(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// A path spelt [`loosely`], and without `.` and `..`.
fn key(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            name => parts.push(name),
        }
    }
    loosely(&parts.join("/"))
}

impl PackedModel {
    pub fn open(path: &Path) -> Result<Self> {
        limits::file_length(path)?;
        let archive = Archive::open(files::open(path).with_context(|| tr!("cannot open it"))?, |_| true)?;
        let entries = archive.files.iter().map(|file| key(&file.path)).zip(0..).collect();
        Ok(Self { archive, entries })
    }

    /// The least deeply nested first. macOS adds a `._NAME` for every file, which is no model.
    pub fn models(&self) -> Vec<&str> {
        let is_model = |path: &&str| {
            (path.ends_with(".gltf") || path.ends_with(".glb")) && !path.split('/').any(|part| part.starts_with("._"))
        };
        let mut models: Vec<_> = self.entries.keys().map(String::as_str).filter(is_model).collect();
        models.sort_by_key(|path| path.matches('/').count());
        models
    }

    pub fn contains(&self, path: &Path) -> bool {
        self.entries.contains_key(&key(&path.to_string_lossy()))
    }

    pub fn read(&self, path: &Path, budget: &Budget) -> Result<Vec<u8>> {
        let index =
            *self.entries.get(&key(&path.to_string_lossy())).with_context(|| tr!("it is not in the archive"))?;
        budget.spend(limits::check_file_length(self.archive.files[index].size)? as usize, 1)?;
        self.archive.read(index)
    }
}
