//! Reading files that people type, and writing files whole.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use toml::{Table, Value};

use crate::platform::files;
use crate::platform::text::{decode, excerpt_around};

/// Room for a full lecture in which every bookmark has as many lamps as a scene may have.
const MAX_BYTES: u64 = 64 << 20;

pub fn check_length(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_BYTES, tr!("it is larger than such a file may be (%{most} MiB)", most = MAX_BYTES >> 20));
    Ok(())
}

/// Reads a file that a person has typed.
pub fn read_text(path: &Path) -> Result<String> {
    let length = files::length(path).with_context(|| tr!("cannot open it"))?;
    check_length(length.unwrap_or(0))?;
    let mut bytes = Vec::new();
    let read = files::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
    read.with_context(|| tr!("cannot open it"))?;
    let decoded = decode(&bytes);
    ensure!(!decoded.is_lossy && !decoded.text.contains('\0'), tr!("it is not a text file"));
    Ok(decoded.text)
}

/// `first_line` is where the text starts in its file.
pub fn parse_toml(text: &str, first_line: usize) -> Result<Table> {
    text.parse().map_err(|error: toml::de::Error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let index = before.split(|&byte| byte == b'\n').count() - 1;
        let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
        let quoted = excerpt_around(text.lines().nth(index).unwrap_or_default(), column);
        anyhow!(tr!(
            "line %{line}: %{error}, in `%{quoted}`",
            line = first_line + index,
            error = likely_cause(text.lines().nth(index).unwrap_or_default()).unwrap_or_else(|| error.message().into()),
            quoted = quoted.trim()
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
    flattened("", table.clone()).into_iter().map(|(key, value)| format!("{key} = {}\n", on_one_line(&value))).collect()
}

/// A text with line breaks is written with escapes, or one of its lines could end the Markdown block around it.
fn on_one_line(value: &Value) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() || (letter.is_whitespace() && letter != ' ') => {
            format!("\\u{:04X}", u32::from(letter))
        }
        _ => letter.into(),
    };
    match value {
        Value::String(text) => format!("\"{}\"", text.chars().map(escaped).collect::<String>()),
        Value::Array(items) => format!("[{}]", items.iter().map(on_one_line).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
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

/// Like [`write_whole`], but first makes sure that the text could be opened again.
pub fn write_readable(path: &Path, text: &str, parse: impl FnOnce(&str) -> Result<()>) -> Result<()> {
    let readable = check_length(text.len() as u64).and_then(|()| parse(text));
    readable.with_context(|| {
        tr!("%{file} is left as it was, because it could not be opened again", file = path.display())
    })?;
    write_whole(path, text.as_bytes())
}
