//! The names of the window's panels, by which a lesson points at one and a stored layout places it.

use std::str::FromStr;

use anyhow::{Context, Result};
use strum::VariantArray;

/// Files hold a variant's name in lower case, so renaming one breaks them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum PanelId {
    Lesson,
    Settings,
    Explain,
    Inspect,
    Shader,
    Objects,
    Lamps,
    Picture,
    Outside,
    Grid,
    Comparison,
    Figure,
    Source,
    Buffers,
    Truth,
    Inner,
    Denoiser,
    Shadows,
    Material,
    Ambient,
    Compare,
    Bookmarks,
    Pixel,
    Values,
    Rays,
    March,
    Technique,
    Shadow,
    Sum,
}

impl PanelId {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Reads a name that a person has typed.
    pub fn parse_ignoring_case(name: &str) -> Result<Self> {
        Self::find(name, str::eq_ignore_ascii_case)
    }

    fn find(name: &str, is_same: fn(&str, &str) -> bool) -> Result<Self> {
        Self::VARIANTS.iter().copied().find(|panel| is_same(panel.name(), name)).with_context(|| {
            let names: Vec<_> = Self::VARIANTS.iter().map(|panel| panel.name()).collect();
            format!("there is no panel `{}`; the panels are {}", crate::platform::text::excerpt(name), names.join(", "))
        })
    }
}

impl FromStr for PanelId {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::find(name, str::eq)
    }
}
