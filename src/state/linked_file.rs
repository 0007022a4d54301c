//! A file that a link needs: described by whoever made the link, and found by whoever opens it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::file::{read_text, write_whole};
use super::has_extension;
use crate::platform::{checksum, files};
use crate::settings::{Shape, Spec};

/// The keys that are no setting's.
pub const LESSON: &str = "lesson";
pub const STATE: &str = "state";
const SHADER: &str = "shader";

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct LinkedFile {
    /// The setting that names it, or one of the two above.
    pub key: String,
    /// The file's name, or for a file of the site, its path.
    pub path: PathBuf,
    /// The file's length, to tell it from another of the same name.
    pub bytes: Option<u64>,
    /// A shader travels in the link.
    pub text: Option<String>,
    #[serde(skip)]
    pub found: Option<PathBuf>,
}

impl LinkedFile {
    pub fn at(key: &str, path: PathBuf) -> Self {
        Self { key: key.into(), path, ..Self::default() }
    }

    /// The folders of the user's own file are nobody else's business.
    pub fn describe(key: &'static str, path: &Path) -> Self {
        if files::is_on_site(path) {
            return Self::at(key, path.into());
        }
        let name = path.file_name().unwrap_or_default().into();
        let text = if key == SHADER { read_text(path).ok() } else { None };
        Self { bytes: files::length(path).ok().flatten(), text, ..Self::at(key, name) }
    }

    pub fn name(&self) -> String {
        let path = self.path.to_string_lossy();
        path.rsplit(['/', '\\', ':']).next().unwrap_or_default().into()
    }

    pub(super) fn is_sound(&self) -> bool {
        let is_known = [LESSON, STATE].contains(&self.key.as_str()) || !self.extensions().is_empty();
        is_known && !self.name().is_empty() && (self.text.is_none() || self.key == SHADER)
    }

    pub fn extensions(&self) -> &'static [&'static str] {
        match (self.key.as_str(), Spec::find(&self.key).map(|spec| spec.shape)) {
            (LESSON, _) => &["md"],
            (STATE, _) => &["toml"],
            (_, Ok(Shape::Source(_, extensions))) => extensions,
            _ => &[],
        }
    }

    /// Whether this file could take its place.
    pub fn is_of_kind(&self, file: &Path) -> bool {
        self.extensions().iter().any(|extension| has_extension(file, extension))
    }

    pub fn is_same_as(&self, file: &Path) -> bool {
        match &self.text {
            Some(text) => read_text(file).is_ok_and(|found| found == *text),
            None => files::length(file).ok().flatten().is_some_and(|length| self.bytes.unwrap_or(length) == length),
        }
    }

    /// Looks on the site, and then for the sender's very file among the `recent` files and in the current folder. A
    /// name alone finds nothing, or a stranger could open any file of the reader's. A shader that is not found is
    /// written to a folder of its own under `home`, so that it replaces nothing.
    pub(super) fn find(&mut self, recent: &[PathBuf], home: Option<&Path>) -> Result<()> {
        let name = PathBuf::from(self.name());
        let mut own = recent.iter().filter(|file| file.ends_with(&name)).chain([&name]);
        self.found = match &self.text {
            None if files::is_on_site(&self.path) => Some(self.path.clone()),
            None if self.bytes.is_none() => None,
            _ if let Some(file) = own.find(|file| self.is_of_kind(file) && self.is_same_as(file)) => Some(file.clone()),
            None => None,
            Some(text) => {
                let home = home.with_context(|| tr!("there is no folder to keep its shader in"))?;
                let name = if self.is_of_kind(&name) { name.clone() } else { name.with_added_extension("glsl") };
                // The user may have edited an earlier copy.
                let copies =
                    (checksum(text.as_bytes())..=u32::MAX).map(|number| home.join(format!("links/{number:08x}/")));
                let mut copies = copies.map(|folder| folder.join(&name));
                let file = copies.find(|file| !files::exists(file) || self.is_same_as(file)).context("no free name")?;
                files::create_folder(super::folder_of(&file)).with_context(|| file.display().to_string())?;
                write_whole(&file, text.as_bytes()).map(|()| Some(file))?
            }
        };
        Ok(())
    }
}
