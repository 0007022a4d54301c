//! Reading files that people type, and writing files whole.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use toml::Table;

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
            error = error.message(),
            quoted = format!("{quoted:.80}")
        ))
    })
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces a file all at once, so that a failure leaves the old one as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    files::write_atomically(path, bytes).with_context(|| tr!("%{file}: cannot write it", file = path.display()))
}
