//! State files: any subset of the settings, in TOML.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml::Table;

use crate::settings::{Patch, SPECS, SceneSource, Settings, Spec, Value};

const VERSION: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

pub fn read(path: &Path) -> Result<Patch> {
    let mut text = String::new();
    let file = std::fs::File::open(path).context("cannot open it")?;
    ensure!(file.metadata()?.len() <= MAX_BYTES, "it is larger than a state file may be (1 MiB)");
    file.take(MAX_BYTES).read_to_string(&mut text).context("cannot read it as UTF-8 text")?;
    let table: Table = text.parse().map_err(|error: toml::de::Error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let line = before.split(|&byte| byte == b'\n').count();
        let quoted = text.lines().nth(line - 1).unwrap_or_default().trim();
        anyhow!("line {line}: {}, in `{quoted:.80}`", error.message())
    })?;

    let mut entries = Vec::new();
    flatten("", table, &mut entries);
    // A newer file is named as such before any of its keys are found wanting.
    for (_, version) in entries.extract_if(.., |(key, _)| key.rsplit('.').next() == Some("version")) {
        check_version(&version)?;
    }
    let mut patch = Patch::default();
    for (key, value) in entries {
        patch.set(&key, value)?;
        if Spec::find(&key)?.key == "scene"
            && let SceneSource::File(scene) = patch.over(Settings::default()).scene
        {
            // Files written on Windows part their folders with backslashes.
            let scene = folder_of(path).join(scene.to_string_lossy().replace('\\', "/"));
            patch.set(&key, scene.to_string_lossy().as_ref().into())?;
        }
    }
    Ok(patch)
}

fn flatten(prefix: &str, table: Table, entries: &mut Vec<(String, Value)>) {
    for (name, value) in table {
        let key = format!("{prefix}{}", name.to_lowercase());
        match value {
            Value::Table(section) => flatten(&format!("{key}."), section, entries),
            value => entries.push((key, value)),
        }
    }
}

fn check_version(version: &Value) -> Result<()> {
    let number = version.as_float().or(version.as_integer().map(|whole| whole as f64));
    match number.or_else(|| version.as_str()?.trim().parse().ok()) {
        Some(number) if number == VERSION as f64 => Ok(()),
        Some(number) if number > VERSION as f64 => {
            bail!("it is version {version}, from a newer Bounce Lab; this one reads version {VERSION}")
        }
        _ => bail!("`version` must be {VERSION}, not {version}"),
    }
}

/// Writes every setting, so that the file gives the same picture even if defaults change.
pub fn save(path: &Path, settings: &Settings) -> Result<()> {
    let mut settings = settings.clone();
    if let SceneSource::File(scene) = &mut settings.scene {
        *scene = relative_to(folder_of(path), scene)?;
    }
    let mut table = Table::from_iter([("version".into(), VERSION.into())]);
    for spec in SPECS {
        let value = (spec.get)(&settings);
        match spec.key.split_once('.') {
            None => table.insert(spec.key.into(), value),
            Some((section, name)) => {
                let section = table.entry(section).or_insert(Table::new().into());
                section.as_table_mut().and_then(|section| section.insert(name.into(), value))
            }
        };
    }
    write_whole(path, table.to_string().as_bytes())
}

/// A path that still leads to `target` when `folder` and it move together, on any system.
fn relative_to(folder: &Path, target: &Path) -> Result<PathBuf> {
    let resolve = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path));
    let (folder, target) = (resolve(folder)?, resolve(folder_of(target))?.join(target.file_name().unwrap_or_default()));
    Ok(match pathdiff::diff_paths(&target, folder).filter(|path| path.is_relative()) {
        Some(relative) => relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into(),
        None => target,
    })
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces a file all at once, so that a failure leaves the old one as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| format!("{}: cannot write it", path.display()))
}
