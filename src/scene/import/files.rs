//! Following a URI to a file beside the model, or to the bytes inside it. Never to another host.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::limits::{self, Budget};
use super::packed_model::{PackedModel, loosely};
use crate::platform::files;

pub struct Files {
    /// The archive that paths lead into, if there is one.
    archive: Option<PackedModel>,
    folder: PathBuf,
    touched: RefCell<BTreeSet<PathBuf>>,
    /// The URI that each bare file name was first looked up for.
    claims: RefCell<HashMap<String, String>>,
}

impl Files {
    pub fn beside(model: &Path) -> Self {
        let (touched, claims) = Default::default();
        Self { archive: None, folder: files::companion_folder(model), touched, claims }
    }

    pub fn in_archive(path: &Path, archive: PackedModel, model: &Path) -> Self {
        let (touched, claims) = (BTreeSet::from([path.into()]).into(), RefCell::default());
        Self { archive: Some(archive), folder: model.parent().unwrap_or(model).into(), touched, claims }
    }

    pub fn touched(&self) -> Vec<PathBuf> {
        self.touched.borrow().iter().cloned().collect()
    }

    pub fn read(&self, path: &Path, budget: &Budget) -> Result<Vec<u8>> {
        if let Some(archive) = &self.archive {
            return archive.read(path, budget);
        }
        self.touched.borrow_mut().insert(path.into());
        budget.spend(limits::file_length(path)? as usize, 1)?;
        files::read(path).with_context(|| tr!("cannot read it"))
    }

    pub fn fetch(&self, uri: &str, budget: &Budget) -> Result<Vec<u8>> {
        if let Ok(data) = data_url::DataUrl::process(uri) {
            budget.spend(uri.len(), 1)?;
            return data
                .decode_to_vec()
                .map(|(bytes, _)| bytes)
                .map_err(|_| anyhow!(tr!("its base64 data is damaged")));
        }
        // Exporters write backslashes, and leave spaces and percent signs as they are.
        let written = uri.replace('\\', "/");
        let decoded = percent_encoding::percent_decode_str(&written).decode_utf8_lossy().replace('\\', "/");
        let is_remote = decoded.contains("://") || decoded.starts_with("//");
        ensure!(
            !is_remote,
            tr!(
                "%{uri} is not beside the model, and Bounce Lab never fetches from the network",
                uri = format!("{uri:.200}")
            )
        );
        let found = [&decoded, &written].into_iter().find_map(|name| self.find(name));
        let path = found.or_else(|| self.find_by_name(&decoded)).unwrap_or_else(|| self.folder.join(&decoded));
        self.read(&path, budget).with_context(|| format!("{decoded:.200}"))
    }

    /// A model made on Windows or macOS may spell its files' names in another letter case or Unicode normal form.
    fn find(&self, name: &str) -> Option<PathBuf> {
        if let Some(archive) = &self.archive {
            return Some(self.folder.join(name)).filter(|path| archive.contains(path));
        }
        let whole = Some(Path::new(".").join(&self.folder).join(name)).filter(|exact| files::exists(exact));
        whole.or_else(|| {
            Path::new(name).iter().try_fold(Path::new(".").join(&self.folder), |folder, part| {
                Some(folder.join(part)).filter(|exact| files::exists(exact)).or_else(|| {
                    let entries = files::list(&folder).ok()?.into_iter();
                    entries
                        .filter(|entry| {
                            entry.file_name().is_some_and(|name| {
                                loosely(&name.to_string_lossy()) == loosely(&part.to_string_lossy())
                            })
                        })
                        .min()
                })
            })
        })
    }

    /// Files that were picked in a browser have lost their folders. One file never stands for two URIs.
    fn find_by_name(&self, uri: &str) -> Option<PathBuf> {
        let (_, name) = uri.rsplit_once('/').filter(|(_, name)| !name.is_empty())?;
        let mut claims = self.claims.borrow_mut();
        (claims.entry(name.to_lowercase()).or_insert(uri.into()) == uri).then(|| self.find(name))?
    }
}
