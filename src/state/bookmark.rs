//! One slide of a lecture.

use std::path::Path;

use anyhow::Result;
use toml::Table;

use super::PanelId;
use super::snapshot::{Snapshot, take};
use crate::settings::{Key, Patch, PictureSize, Settings, Spec, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bookmark {
    pub name: String,
    /// The caption under the name, for the class.
    pub caption: String,
    /// A note for a handout. The class does not see it.
    pub note: String,
    /// Beside the picture.
    pub panels: Vec<PanelId>,
    pub controls: Vec<&'static Spec>,
    pub snapshot: Snapshot,
}

impl Bookmark {
    pub const MAX_COUNT: usize = 200;
    pub const MAX_NAME_LENGTH: usize = 200;
    pub const MAX_CONTROLS: usize = 4;

    pub(super) fn from_table(mut table: Table, number: usize, folder: &Path) -> Result<Self> {
        let [panels, controls] = ["panels", "controls"].map(|key| take::<Vec<String>>(&mut table, key));
        let bookmark = Self {
            name: take(&mut table, "name")?.unwrap_or(number.to_string()),
            caption: take(&mut table, "caption")?.unwrap_or_default(),
            note: take(&mut table, "note")?.unwrap_or_default(),
            panels: PanelId::parse_list(&panels?.unwrap_or_default())?,
            controls: controls?.iter().flatten().map(|key| Spec::find(key)).collect::<Result<_>>()?,
            snapshot: Snapshot::from_table(table, folder)?,
        };
        let most = Self::MAX_CONTROLS;
        anyhow::ensure!(bookmark.controls.len() <= most, tr!("a slide may have %{most} controls", most));
        Ok(bookmark)
    }

    pub(super) fn to_table(&self, folder: &Path) -> Result<Table> {
        let words = [("caption", &self.caption), ("note", &self.note)].into_iter().filter(|(_, text)| !text.is_empty());
        let words = [("name", &self.name)].into_iter().chain(words).map(|(key, text)| (key, Value::from(&**text)));
        let panels: Vec<_> = self.panels.iter().map(|panel| panel.name()).collect();
        let lists = [("panels", panels), ("controls", self.controls.iter().map(|spec| spec.key.name()).collect())];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty()).map(|(key, names)| (key, names.into()));
        Ok(words.chain(lists).map(|(key, value)| (key.into(), value)).chain(self.snapshot.to_table(folder)?).collect())
    }

    /// The snapshot, with the size that it was made at. In any other, the framing, the pixel and its rays would all be
    /// different.
    pub fn framed(&self) -> Snapshot {
        let Snapshot { settings, view_state } = self.snapshot.clone();
        let is_automatic = settings.over(Settings::default()).picture_size == PictureSize::Auto;
        let fixed = view_state.size.filter(|_| is_automatic).map(|size| {
            let settings = Settings { picture_size: PictureSize::Fixed(size), ..Settings::default() };
            Patch::of(&settings, |spec| spec.key == Key::PictureSize)
        });
        Snapshot { settings: settings.then(fixed.unwrap_or_default()), view_state }
    }
}
