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
    Compare,
    Bookmarks,
    Pixel,
    Values,
    Rays,
    March,
    Technique,
    Shadow,
}

/// Panels that stored files may name, each with the one that it has become part of.
const MERGED: [(&str, PanelId); 4] =
    [("sum", PanelId::Pixel), ("shadows", PanelId::Inner), ("material", PanelId::Inner), ("ambient", PanelId::Inner)];

impl PanelId {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Reads a list that a person has typed. A panel that it names twice counts once.
    pub fn parse_list(names: &[String]) -> Result<Vec<Self>> {
        let mut panels = Vec::new();
        for name in names {
            let panel = Self::parse_ignoring_case(name)?;
            panels.extend((!panels.contains(&panel)).then_some(panel));
        }
        Ok(panels)
    }

    /// Reads a name that a person has typed.
    pub fn parse_ignoring_case(name: &str) -> Result<Self> {
        Self::find(name, str::eq_ignore_ascii_case)
    }

    fn find(name: &str, is_same: fn(&str, &str) -> bool) -> Result<Self> {
        let mut known = Self::VARIANTS.iter().map(|&panel| (panel.name(), panel)).chain(MERGED);
        known.find(|(known, _)| is_same(known, name)).map(|(_, panel)| panel).with_context(|| {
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
