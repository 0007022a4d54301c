//! Edits to a shader that its file does not have yet. They are stored as plain GLSL, so that anyone can recover them.
//!
//! A stored draft is never written to again: each change goes to a new file, and the one before is then removed. So
//! several windows need no lock, and none of them can remove a text that it has not seen.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::write_whole;
use crate::platform::text::decode;
use crate::platform::{SystemTime, checksum, files};
use crate::settings::{BuiltInShader, ShaderSource};

/// The first line, before the [`Header`] as JSON.
const HEADER: &str = "// Bounce Lab draft 2: ";
/// Version 1 has only the checksum of its base there, and that of its shader's path as its file's name.
const HEADER_1: &str = "// Bounce Lab draft 1, edited from a text with the checksum ";

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub text: String,
    /// The checksum of the text that it was edited from, which tells whether the file has changed since.
    base: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoredDraft {
    pub draft: Draft,
    pub file: PathBuf,
    header: Header,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
struct Header {
    /// The shader's path, as [`Draft::key_of`] spells it. A draft of version 1 does not say.
    shader: Option<String>,
    base: Option<u32>,
    /// Milliseconds since 1970.
    time: u64,
    /// The name of the file that held the text before, in case a crash leaves that behind.
    replaces: Option<String>,
}

fn now() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into()
}

impl Draft {
    pub fn new(text: String, base: &str) -> Self {
        Self { text, base: Some(checksum(base.as_bytes())) }
    }

    pub fn is_based_on(&self, saved: &str) -> bool {
        self.base == Some(checksum(saved.as_bytes()))
    }

    /// The same for every spelling of a file's path, even once the file has gone.
    pub fn key_of(source: &ShaderSource) -> String {
        let ShaderSource::File(path) = source else { return source.to_string() };
        let in_folder = files::resolve(super::folder_of(path)).map(|folder| folder.join(name_of(path)));
        in_folder.and_then(|path| files::resolve(&path)).unwrap_or(path.clone()).display().to_string()
    }

    /// Writes it to a new file, and then removes the `earlier` one.
    pub fn store(&self, key: &str, earlier: Option<&StoredDraft>, home: &Path) -> Result<StoredDraft> {
        let time = match earlier {
            // Storing the same text again must not put it ahead of what another window has typed since.
            Some(earlier) if earlier.draft == *self => earlier.header.time,
            Some(earlier) => now().max(earlier.header.time + 1),
            None => now(),
        };
        let header = Header {
            shader: Some(key.into()),
            base: self.base,
            time,
            replaces: earlier.map(|earlier| name_of(&earlier.file)),
        };
        let content = format!("{HEADER}{}\n{}", serde_json::to_string(&header)?, self.text);
        let file = home.join(format!("draft-{}-{:08x}.glsl", header.time, checksum(content.as_bytes())));
        files::create_folder(home).with_context(|| home.display().to_string())?;
        write_whole(&file, content.as_bytes())?;
        // If this fails, the new file's header still marks it as replaced.
        earlier.map(StoredDraft::remove);
        Ok(StoredDraft { draft: self.clone(), file, header })
    }
}

impl StoredDraft {
    /// All that the folder holds, the newest first.
    pub fn list(home: &Path) -> Result<Vec<Self>> {
        if !files::is_folder(home) {
            return Ok(Vec::new());
        }
        let mut drafts = Vec::new();
        for file in files::list(home).with_context(|| home.display().to_string())? {
            if name_of(&file).starts_with("draft-") && super::has_extension(&file, "glsl") {
                match files::read(&file) {
                    Ok(bytes) => drafts.push(Self::parse(file, &decode(&bytes).text)),
                    // Another window has just replaced it.
                    Err(_) if !files::exists(&file) => {}
                    Err(error) => return Err(error).context(file.display().to_string()),
                }
            }
        }
        let replaced: Vec<_> = drafts.iter().filter_map(|draft| draft.header.replaces.clone()).collect();
        for outdated in drafts.extract_if(.., |draft| replaced.contains(&name_of(&draft.file))) {
            outdated.remove().ok();
        }
        drafts.sort_by_key(|draft| std::cmp::Reverse(draft.header.time));
        Ok(drafts)
    }

    fn parse(file: PathBuf, content: &str) -> Self {
        let (first_line, rest) = content.split_once('\n').unwrap_or_default();
        let version_2 = || serde_json::from_str(first_line.strip_prefix(HEADER)?).ok();
        let version_1 = || {
            let base = u32::from_str_radix(first_line.strip_prefix(HEADER_1)?.trim(), 16).ok();
            Some(Header { base, ..Header::default() })
        };
        let (header, text) = match version_2().or_else(version_1) {
            Some(header) => (header, rest),
            None => (Header::default(), content),
        };
        Self { draft: Draft { text: text.into(), base: header.base }, file, header }
    }

    /// `saved` is the text that the shader's file has.
    pub fn belongs_to(&self, source: &ShaderSource, saved: Option<&str>) -> bool {
        let key = Draft::key_of(source);
        if let Some(shader) = &self.header.shader {
            return *shader == key;
        }
        // Version 1 hashed the path as it happened to be spelt, so its base is often the only thing to go by.
        let is_named_for = |key: &str| name_of(&self.file) == format!("draft-{:08x}.glsl", checksum(key.as_bytes()));
        let ShaderSource::File(path) = source else { return is_named_for(&key) };
        let has_its_base = saved.is_some_and(|saved| self.draft.is_based_on(saved));
        is_named_for(&key)
            || files::absolute(path).is_ok_and(|path| is_named_for(&path.display().to_string()))
            || (has_its_base && !is_named_for(&BuiltInShader::Starter.to_string()))
    }

    /// One whose file is not known opens as a new shader.
    pub fn source(&self) -> ShaderSource {
        let named = self.header.shader.as_deref().and_then(ShaderSource::named);
        named.unwrap_or(ShaderSource::BuiltIn(BuiltInShader::Starter))
    }

    /// The draft's age, or None if it does not say.
    pub fn minutes_old(&self) -> Option<u64> {
        (self.header.time > 0).then(|| now().saturating_sub(self.header.time) / 60_000)
    }

    /// Another window that shows the same text may have removed it.
    pub fn exists(&self) -> bool {
        files::exists(&self.file)
    }

    pub fn remove(&self) -> Result<()> {
        match files::remove(&self.file) {
            Err(error) if self.exists() => Err(error).context(self.file.display().to_string()),
            _ => Ok(()),
        }
    }
}
