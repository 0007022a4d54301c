//! Edits to a shader that its file does not have yet. They are stored as plain GLSL, so that anyone can recover them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::write_whole;
use crate::platform::files;
use crate::settings::ShaderSource;

/// The first line, before the checksum.
const HEADER: &str = "// Bounce Lab draft 1, edited from a text with the checksum ";

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub text: String,
    /// Tells whether the file has changed since.
    base: Option<u32>,
}

fn checksum(text: &str) -> u32 {
    let mut checksum = flate2::Crc::new();
    checksum.update(text.as_bytes());
    checksum.sum()
}

fn path_of(home: &Path, source: &ShaderSource) -> PathBuf {
    let name = match source {
        ShaderSource::File(path) => files::absolute(path).unwrap_or(path.clone()).display().to_string(),
        built_in => built_in.to_string(),
    };
    home.join(format!("draft-{:08x}.glsl", checksum(&name)))
}

impl Draft {
    pub fn new(text: String, base: &str) -> Self {
        Self { text, base: Some(checksum(base)) }
    }

    pub fn is_based_on(&self, saved: &str) -> bool {
        self.base == Some(checksum(saved))
    }

    pub fn read(home: &Path, source: &ShaderSource) -> Result<Option<Self>> {
        let path = path_of(home, source);
        if !files::exists(&path) {
            return Ok(None);
        }
        let whole = files::read(&path).with_context(|| path.display().to_string())?;
        let whole = String::from_utf8_lossy(&whole);
        Ok(Some(match whole.strip_prefix(HEADER).and_then(|rest| rest.split_once('\n')) {
            Some((base, text)) => Self { text: text.into(), base: u32::from_str_radix(base.trim(), 16).ok() },
            None => Self { text: whole.into(), base: None },
        }))
    }

    /// None removes the stored one.
    pub fn store(draft: Option<&Self>, home: &Path, source: &ShaderSource) -> Result<()> {
        let path = path_of(home, source);
        match draft {
            Some(Self { text, base }) => {
                files::create_folder(home).with_context(|| home.display().to_string())?;
                write_whole(&path, format!("{HEADER}{:08x}\n{text}", base.unwrap_or_default()).as_bytes())
            }
            None if files::exists(&path) => files::remove(&path).with_context(|| path.display().to_string()),
            None => Ok(()),
        }
    }
}
