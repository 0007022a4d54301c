//! Merging what two windows have done to one last state.

use std::path::Path;

use anyhow::Result;
use toml::Table;

use super::{Bookmark, Document};
use crate::settings::Value;

impl Document {
    /// This, with what another window has changed since both started from `base`. The scene and the settings are this
    /// one's. `stored` is as it was read from `folder`.
    pub fn merged(&self, base: &Self, stored: &Self, folder: &Path) -> Result<Self> {
        // Paths are spelt as they come back from the file, so that equal bookmarks compare equal.
        let as_stored = |document: &Self| Self::parse(&document.to_text(folder)?, folder);
        let ours = as_stored(self)?;
        let base = as_stored(base)?;
        let theirs = as_stored(stored)?;
        let bookmarks = merge_bookmarks(&base.bookmarks, &ours.bookmarks, &theirs.bookmarks);
        let [in_base, in_ours, in_theirs] = [base.window, ours.window, theirs.window].map(Option::unwrap_or_default);
        let mut window = merge_tables(&in_base, in_ours, in_theirs, &["lessons"]);
        if bookmarks != ours.bookmarks && bookmarks != theirs.bookmarks {
            window.insert("unsaved_bookmarks".into(), true.into());
        }
        Ok(Self { snapshot: ours.snapshot, bookmarks, window: Some(window) })
    }
}

/// A bookmark is left out only if one of the two has removed it.
fn merge_bookmarks(base: &[Bookmark], ours: &[Bookmark], theirs: &[Bookmark]) -> Vec<Bookmark> {
    if ours == base {
        return theirs.to_vec();
    }
    let kept = ours.iter().filter(|it| theirs.contains(it) || !base.contains(it));
    kept.chain(theirs.iter().filter(|it| !base.contains(it) && !ours.contains(it))).cloned().collect()
}

/// Each key has our value if we have changed it, and otherwise theirs. The `nested` tables are merged likewise.
fn merge_tables(base: &Table, ours: Table, mut merged: Table, nested: &[&str]) -> Table {
    merged.retain(|key, _| ours.contains_key(key) || !base.contains_key(key));
    for (key, value) in ours {
        match (value, merged.get_mut(&key)) {
            (Value::Table(ours), Some(Value::Table(theirs))) if nested.contains(&key.as_str()) => {
                let base = base.get(&key).and_then(Value::as_table).cloned().unwrap_or_default();
                *theirs = merge_tables(&base, ours, std::mem::take(theirs), &[]);
            }
            (value, Some(_)) if base.get(&key) == Some(&value) => {}
            (value, _) => _ = merged.insert(key, value),
        }
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    fn document(bookmarks: &str, window: &str) -> Document {
        let bookmarks: String = bookmarks.chars().map(|name| format!("[[bookmark]]\nname = '{name}'\n")).collect();
        Document::parse(&format!("[window]\n{window}\n{bookmarks}"), ".".as_ref()).unwrap()
    }

    #[test]
    fn both_windows_changes_to_the_bookmarks_are_kept() {
        for [base, ours, theirs, expected] in [
            ["", "", "abc", "abc"],
            ["ab", "abx", "aby", "abxy"],
            ["ab", "ab", "ba", "ba"],
            ["ab", "b", "aby", "by"],
            ["ab", "abx", "a", "ax"],
            ["ab", "", "ab", ""],
        ] {
            let merged = document(ours, "").merged(&document(base, ""), &document(theirs, ""), ".".as_ref()).unwrap();
            assert_eq!(merged.bookmarks.iter().map(|it| it.name.as_str()).collect::<String>(), expected);
        }
    }

    #[test]
    fn so_are_their_preferences_and_lessons() {
        let base = document("", "theme = 'dark'\nsite = 'x'\nlessons = { pi = 1 }");
        let ours = document("", "theme = 'dark'\nlessons = { pi = 1, hiz = 4 }");
        let theirs = document("", "theme = 'light'\nsite = 'x'\nlessons = { pi = 3, tour = 2 }");
        let expected = document("", "theme = 'light'\nlessons = { pi = 3, tour = 2, hiz = 4 }");
        assert_eq!(ours.merged(&base, &theirs, ".".as_ref()).unwrap(), expected);
    }
}
