//! A zip that holds a model and its files. Nothing is unpacked to disk.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::limits::{self, Budget};
use crate::platform::files;

trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

pub struct Archive {
    zip: RefCell<ZipArchive<Box<dyn Source>>>,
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

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        limits::file_length(path)?;
        let source: Box<dyn Source> = Box::new(files::open(path).with_context(|| tr!("cannot open it"))?);
        let mut zip = ZipArchive::new(source).with_context(|| tr!("cannot unpack it"))?;
        let count = zip.len();
        let entry = |index| Ok((key(&String::from_utf8_lossy(zip.by_index_raw(index)?.name_raw())), index));
        let entries: zip::result::ZipResult<_> = (0..count).map(entry).collect();
        Ok(Self { entries: entries.with_context(|| tr!("cannot unpack it"))?, zip: zip.into() })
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
        let index = self.entries.get(&key(&path.to_string_lossy())).with_context(|| tr!("it is not in the zip"))?;
        let mut zip = self.zip.borrow_mut();
        let file = zip.by_index(*index).with_context(|| tr!("cannot unpack it"))?;
        let (length, mut bytes) = (limits::check_file_length(file.size())?, Vec::new());
        budget.spend(length as usize, 1)?;
        file.take(length + 1).read_to_end(&mut bytes).with_context(|| tr!("cannot unpack it"))?;
        ensure!(bytes.len() as u64 == length, tr!("cannot unpack it"));
        Ok(bytes)
    }
}
