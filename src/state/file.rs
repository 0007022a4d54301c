//! Reading files that people type, and writing files whole.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use toml::{Table, Value};

use crate::platform::files;

pub const MAX_BYTES: u64 = 1 << 20;

/// A file that a person has typed.
pub fn read_text(path: &Path) -> Result<String> {
    let mut text = String::new();
    let file = files::open(path).with_context(|| tr!("cannot open it"))?;
    ensure!(files::length(path)?.unwrap_or(0) <= MAX_BYTES, tr!("it is larger than such a file may be (1 MiB)"));
    file.take(MAX_BYTES).read_to_string(&mut text).with_context(|| tr!("cannot read it as UTF-8 text"))?;
    Ok(text)
}

/// `first_line` is where the text starts in its file.
pub fn parse_toml(text: &str, first_line: usize) -> Result<Table> {
    text.parse().map_err(|error: toml::de::Error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let index = before.split(|&byte| byte == b'\n').count() - 1;
        let quoted = text.lines().nth(index).unwrap_or_default().trim();
        anyhow!(tr!(
            "line %{line}: %{error}, in `%{quoted}`",
            line = first_line + index,
            error = likely_cause(quoted).unwrap_or_else(|| error.message().into()),
            quoted = format!("{quoted:.80}")
        ))
    })
}

/// Nested tables as dotted keys.
pub fn flattened(prefix: &str, table: Table) -> Vec<(String, Value)> {
    let entries = |(name, value): (String, Value)| {
        let key = format!("{prefix}{}", name.to_lowercase());
        match value {
            Value::Table(section) => flattened(&format!("{key}."), section),
            value => vec![(key, value)],
        }
    };
    table.into_iter().flat_map(entries).collect()
}

/// A line for each value, such as `camera.fov = 50.0`. The keys must need no quotation marks.
pub fn dotted(table: &Table) -> String {
    flattened("", table.clone()).into_iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
}

/// For a line that is not TOML: what the keyboard or a word processor has probably done to it.
fn likely_cause(line: &str) -> Option<String> {
    // What is inside straight quotes, or in a comment, may be anything.
    let pieces: Vec<_> = line.split(['"', '\'']).collect();
    let outside: String = pieces.iter().step_by(2).copied().collect();
    let outside = outside.split('#').next().unwrap_or_default();
    let is_full_width =
        |letter: &char| ('\u{ff01}'..='\u{ff5e}').contains(letter) || "\u{3000}、。【】".contains(*letter);
    if outside.contains(['“', '”', '‘', '’']) || (pieces.len().is_multiple_of(2) && line.contains(['”', '’']))
    {
        Some(tr!("it has curly quotes, where TOML needs straight ones"))
    } else if let Some(letter) = outside.chars().find(is_full_width) {
        Some(tr!("`%{letter}` is a full-width character. Type it again with the English keyboard", letter))
    } else {
        (line.contains('"') && line.replace(r"\\", "").contains('\\')).then(backslash_advice)
    }
}

pub(super) fn backslash_advice() -> String {
    tr!(
        "between double quotes, a backslash starts an escape such as \\t. Write the path with / or between single quotes"
    )
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces a file all at once, so that a failure leaves the old one as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    files::write_atomically(path, bytes).with_context(|| tr!("%{file}: cannot write it", file = path.display()))
}
