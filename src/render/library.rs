//! The files under `shaders/`, and the module `generated`, which holds all that Rust declares for them.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::catalogue;
use super::precomputation::PrecomputationStep;

use crate::gpu::{Declarations, Library};
use crate::settings::CHOICES;

static SHADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders");

pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let written = modules().into_iter().map(|(path, text)| (path, text.into()));
    Library::new(written.chain([("generated".into(), generated().into())]))
});

/// Each one's path without its extension, such as `core/gbuffer`, and its text.
pub fn modules() -> Vec<(String, &'static str)> {
    let (mut modules, mut folders) = (Vec::new(), vec![&SHADERS]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        modules.extend(folder.files().filter_map(|file| {
            Some((file.path().to_str()?.strip_suffix(".wgsl")?.replace('\\', "/"), file.contents_utf8()?))
        }));
    }
    modules.sort();
    modules
}

fn generated() -> String {
    let mut declarations = Declarations::default();
    catalogue::declare_frame(&mut declarations);
    declarations.structure::<PrecomputationStep>();
    for (prefix, words) in CHOICES {
        declarations.variants(prefix, words);
    }
    for technique in catalogue::all() {
        (technique.declare)(&mut declarations);
    }
    declarations.to_string()
}
