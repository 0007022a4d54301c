//! What the user asks to open, and the state files that keep settings.

mod file;
mod recent;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result};

pub use file::{save, write_whole};
pub use recent::Recent;

use crate::scene::{Progress, Scene};
use crate::settings::{Patch, Settings};

/// A scene to load, and the settings to lay over its own.
#[derive(Clone, Default)]
pub struct Request {
    /// Under the state file.
    pub base: Patch,
    /// A built-in scene's name, a glTF file or a state file.
    pub input: Option<std::path::PathBuf>,
    /// Over the state file.
    pub overrides: Patch,
}

impl Request {
    /// Reads the files. Precedence runs: defaults, the scene's own, `base`, the state file, `overrides`.
    pub fn load(&self, progress: &Progress) -> Result<(Scene, Settings)> {
        let input = self.input.as_deref().map(read_input).transpose()?.unwrap_or_default();
        let patch = self.base.clone().then(input).then(self.overrides.clone());
        let loaded = Scene::load(&patch.over(Settings::default()), progress).and_then(|scene| {
            let settings = patch.over(scene.own_settings());
            settings.check()?;
            Ok((scene, settings))
        });
        match self.input.as_deref().filter(|input| is_state_file(input)) {
            Some(state_file) => loaded.with_context(|| state_file.display().to_string()),
            None => loaded,
        }
    }
}

pub fn is_state_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn read_input(input: &Path) -> Result<Patch> {
    if is_state_file(input) {
        return file::read(input).with_context(|| input.display().to_string());
    }
    let name = input.to_str().with_context(|| format!("{}: the path is not valid Unicode", input.display()))?;
    let mut patch = Patch::default();
    patch.set("scene", name.into())?;
    Ok(patch)
}
