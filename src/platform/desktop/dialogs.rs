//! The system's own dialogs. Each is made on the window's thread, and awaited in a job.

use std::path::{Path, PathBuf};

/// A name for some kinds of file, and their extensions.
pub type Filter = (String, Vec<String>);

pub fn pick_file(
    title: String,
    filters: &[Filter],
    folder: Option<&Path>,
) -> impl Future<Output = Option<PathBuf>> + Send + use<> {
    let chosen = dialog(title, filters, folder).pick_file();
    async { chosen.await.map(Into::into) }
}

pub fn save_file(
    title: String,
    filters: &[Filter],
    folder: Option<&Path>,
    name: &str,
) -> impl Future<Output = Option<PathBuf>> + Send + use<> {
    let chosen = dialog(title, filters, folder).set_file_name(name.to_owned()).save_file();
    async { chosen.await.map(Into::into) }
}

/// Shows an error when there is no window left to say it in.
pub fn show_error(message: &str) {
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Bounce Lab");
    dialog.set_description(message).show();
}

fn dialog(title: String, filters: &[Filter], folder: Option<&Path>) -> rfd::AsyncFileDialog {
    let dialog = rfd::AsyncFileDialog::new().set_title(title);
    let dialog = folder.into_iter().fold(dialog, rfd::AsyncFileDialog::set_directory);
    filters.iter().fold(dialog, |dialog, (name, extensions)| dialog.add_filter(name, extensions))
}
