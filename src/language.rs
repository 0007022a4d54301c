//! The interface's languages. English text is its own key in `assets/locales/`.

use std::{cell::Cell, collections::HashMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Deserialize,
    Serialize,
    clap::ValueEnum,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    /// English
    #[default]
    En,
    /// Simplified Chinese
    Zh,
}

thread_local! {
    /// Not the process's, so that tests in different languages can run side by side.
    static CURRENT: Cell<Language> = Cell::default();
}

impl Language {
    pub fn of_the_system() -> Self {
        if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh")) { Self::Zh } else { Self::En }
    }

    pub fn current() -> Self {
        CURRENT.get()
    }

    /// Sets the language of all that this thread words from now on.
    pub fn make_current(self) {
        CURRENT.set(self);
    }

    pub fn code(self) -> &'static str {
        self.into()
    }
}

static CHINESE: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("../assets/locales/zh.toml")).expect("a test reads this file"));

/// A word with several meanings is given a context before a bar, as in `theme|Light`. Only the word is shown.
pub fn translate(key: &str) -> String {
    match Language::current() {
        Language::En => english(key),
        Language::Zh => CHINESE.get(key).map_or(english(key), String::as_str),
    }
    .to_owned()
}

/// For a search, which finds a name in whichever language it is typed.
pub fn in_all_languages(key: &str) -> [&str; 2] {
    [english(key), CHINESE.get(key).map_or("", String::as_str)]
}

/// A key of the translations, without its context.
pub fn english(key: &str) -> &str {
    let is_context = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_lowercase());
    key.split_once('|').filter(|(context, _)| is_context(context)).map_or(key, |(_, text)| text)
}

/// In one pass, so that a `%{name}` inside a user's text stays as it is.
pub fn fill_in(text: &str, values: &[(&str, String)]) -> String {
    let mut pieces = text.split("%{");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = |(name, rest)| values.iter().find(|value| value.0 == name).map(|value| [value.1.as_str(), rest]);
        filled.extend(piece.split_once('}').and_then(known).unwrap_or(["%{", piece]));
    }
    filled
}

/// Text in the current language. Each `%{name}` in it takes the variable or argument of that name.
macro_rules! tr {
    ($english:expr) => {
        $crate::language::translate($english)
    };
    ($english:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::language::fill_in(
            &tr!($english),
            &[$((stringify!($name), tr!(@value $name $($value)?).to_string())),+],
        )
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
