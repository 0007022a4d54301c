//! The browser's file picker. What is picked arrives as dropped files do.

use std::path::{Path, PathBuf};

use super::host;

/// A name for some kinds of file, and their extensions.
pub type Filter = (String, Vec<String>);

pub fn pick_file(
    title: String,
    filters: &[Filter],
    _folder: Option<&Path>,
) -> impl Future<Output = Option<PathBuf>> + Send + use<> {
    // A `.gltf` is picked together with its buffers and images, which can have any name.
    let filter = filters.first().filter(|(_, extensions)| !extensions.iter().any(|extension| extension == "gltf"));
    let dialog = rfd::AsyncFileDialog::new().set_title(title);
    let dialog = filter.into_iter().fold(dialog, |dialog, (name, extensions)| dialog.add_filter(name, extensions));
    wasm_bindgen_futures::spawn_local(async move {
        if let Some(files) = dialog.pick_files().await {
            // The page reports a failure.
            host::receive_files(files.iter().map(|file| file.inner().clone()).collect()).await.ok();
        }
    });
    async { None }
}

/// The browser chooses the folder, when the file is written.
pub fn save_file(
    _title: String,
    _filters: &[Filter],
    _folder: Option<&Path>,
    name: &str,
) -> impl Future<Output = Option<PathBuf>> + Send + use<> {
    std::future::ready(Some(name.into()))
}
