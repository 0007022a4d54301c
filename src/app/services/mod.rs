//! Work that features have done for them: loading, saving, watching files, and drawing views into textures.

pub mod asset_loader;
pub mod autosave;
pub mod dialogs;
pub mod file_watcher;
pub mod pictures;
pub mod scene_loader;
pub mod stills;
