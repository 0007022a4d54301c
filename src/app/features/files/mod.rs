//! Opening files: scenes, states, and those that a setting names.

use std::path::PathBuf;

use crate::app::prelude::*;
use crate::app::services::scene_loader::LoadPurpose;
use crate::lesson::is_lesson_file;
use crate::settings::{SPECS, Shape, Spec};
use crate::state::{Request, Snapshot, is_state_file};

#[derive(Clone, Debug, PartialEq)]
pub enum FileAction {
    AskToOpen,
    /// A file for the setting with this key.
    AskFor(Key),
    AskForLesson,
    /// A built-in scene's name, or any file that the window can open.
    Open(PathBuf),
    OpenSceneInFile(usize),
    ToggleZUp,
    CancelLoad,
}

/// Picks what to open among files that were dropped together. A lesson or a state names the others itself, and a model's
/// buffers and images are not opened by themselves. If none is of a known kind, the first is tried, to be refused with the
/// reason.
pub fn to_open(mut files: Vec<PathBuf>) -> impl Iterator<Item = FileAction> {
    // A lesson's translation has the longer name.
    files.sort_by_key(|file| file.as_os_str().len());
    let leading = files.iter().find(|file| is_lesson_file(file)).or(files.iter().find(|file| is_state_file(file)));
    let first_for = |spec: &Spec| files.iter().find(|file| Spec::for_file(file).is_some_and(|it| it.key == spec.key));
    let mut chosen =
        leading.map_or_else(|| SPECS.iter().filter_map(first_for).cloned().collect(), |it| vec![it.clone()]);
    chosen.extend(files.first().filter(|_| chosen.is_empty()).cloned());
    chosen.into_iter().map(FileAction::Open)
}

pub fn perform(action: FileAction, cx: &mut ActionContext) -> Result<()> {
    match action {
        FileAction::AskToOpen => {
            cx.dialogs.open(
                tr!("Open a scene, a state or a lecture"),
                &["gltf", "glb", "zip", "7z", "toml", "md", "glsl", "hdr", "exr"],
                cx.loader.last_folder(),
            )?;
        }
        FileAction::AskFor(key) => {
            let spec = key.spec();
            if let Shape::Source(_, extensions) = spec.shape {
                cx.dialogs.open(tr!(spec.label), extensions, cx.loader.last_folder())?;
            }
        }
        FileAction::AskForLesson => cx.dialogs.open(tr!("Open a lesson"), &["md"], cx.loader.last_folder())?,
        FileAction::Open(file) if let Some(spec) = Spec::for_file(&file).filter(|spec| !spec.key.loads_scene()) => {
            cx.session.settings.apply(spec.key, &file.display().to_string().into())?;
            cx.loader.add_recent(&file);
            // A setting that has a panel of its own shares its name, as `shader` does.
            if let Ok(panel) = spec.key.name().parse() {
                cx.reveal(panel);
            }
        }
        FileAction::Open(input) => {
            // A state file that names no scene applies to the current one.
            let purpose = if is_state_file(&input) { LoadPurpose::Snapshot } else { LoadPurpose::Scene };
            let base = Snapshot { settings: cx.session.source(), ..Snapshot::default() };
            cx.loader.load(Request { base, input: Some(input), ..Request::default() }, purpose)?;
        }
        FileAction::OpenSceneInFile(index) => {
            let mut overrides = cx.session.source();
            overrides.set(Key::GltfScene, (index as i64).into())?;
            cx.loader.load(Request { overrides, ..Request::default() }, LoadPurpose::Scene)?;
        }
        FileAction::ToggleZUp => {
            let mut overrides = cx.session.source();
            overrides.set(Key::GltfZUp, (!cx.session.settings.gltf_z_up).into())?;
            cx.loader.load(Request { overrides, ..Request::default() }, LoadPurpose::Scene)?;
        }
        FileAction::CancelLoad => cx.loader.cancel()?,
    }
    Ok(())
}
