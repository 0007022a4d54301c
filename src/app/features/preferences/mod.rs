//! The window's theme, and its language.

use crate::app::ui::theme::Theme;
use crate::language::Language;

#[derive(Default)]
pub struct Preferences {
    pub theme: Theme,
    /// The chosen language, or None to follow the system.
    pub language: Option<Language>,
    /// The language to use from the next frame on.
    pub pending_language: Option<Language>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PreferenceAction {
    SetLanguage(Language),
    ToggleTheme,
}

impl Preferences {
    pub fn perform(&mut self, action: PreferenceAction) {
        match action {
            PreferenceAction::SetLanguage(language) => {
                (self.language, self.pending_language) = (Some(language), Some(language))
            }
            PreferenceAction::ToggleTheme => self.theme = self.theme.other(),
        }
    }
}
