//! Reading glTF 2.0. The `gltf` crate supplies the schema; the reading is done here, because
//! ordinary files use more than its importer accepts, and damaged ones make it panic.

mod accessor;
mod bake;
mod buffers;
mod cameras_and_lights;
mod document;
mod draco;
mod emitters;
mod files;
mod geometry;
mod images;
mod limits;
mod materials;
mod meshopt;
mod nodes;
mod packed_model;
mod pose;
mod tangents;
#[cfg(test)]
mod tests;
mod transparency;

use std::cell::RefCell;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::proxy::Proxy;
use super::{Catalogue, Scene, framing};
use crate::platform::{Progress, archive};
use crate::settings::Settings;
use buffers::Buffers;
use document::Document;
use files::Files;
use limits::Budget;
use materials::Materials;
use packed_model::PackedModel;

const OTHER_FORMATS: [&str; 14] =
    ["obj", "fbx", "blend", "dae", "stl", "ply", "3ds", "abc", "usd", "usda", "usdc", "usdz", "max", "pmx"];

/// What every part of the import shares.
struct Import<'a> {
    document: &'a Document,
    buffers: Buffers<'a>,
    files: &'a Files,
    budget: &'a Budget,
    progress: &'a Progress,
    notes: RefCell<Vec<String>>,
}

impl Import<'_> {
    /// Tells the user, once, of something that was simplified or left out.
    fn note(&self, text: String) {
        const MAX_NOTES: usize = 100;
        let mut notes = self.notes.borrow_mut();
        match notes.len() {
            ..MAX_NOTES if !notes.contains(&text) => notes.push(text),
            MAX_NOTES => notes.push(tr!("There are more notes than are listed here.")),
            _ => {}
        }
    }
}

pub fn open(path: &Path, settings: &Settings, progress: &Progress) -> Result<Scene> {
    progress.report("Reading the file", 0.0)?;
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    ensure!(
        !OTHER_FORMATS.contains(&extension.as_str()),
        tr!(
            "Bounce Lab reads glTF, and not .%{extension}. Open the model in Blender, and export it as glTF 2.0",
            extension
        )
    );
    let read_model = |model: &Path, files: Files| {
        let budget = Budget::default();
        read(&files.read(model, &budget)?, &files, &budget, settings, progress)
    };
    let mut scene = if archive::EXTENSIONS.contains(&extension.as_str()) {
        let archive = PackedModel::open(path)?;
        let (models, refusal) = (archive.models(), || tr!("it holds no .gltf or .glb file"));
        let (model, count) = (models.first().with_context(refusal)?.to_string(), models.len());
        let files = Files::in_archive(path, archive, model.as_ref());
        let mut scene = read_model(model.as_ref(), files).context(model.clone())?;
        scene
            .notes
            .extend((count > 1).then(|| tr!("The archive holds %{count} models. This is %{model}.", count, model)));
        scene
    } else {
        read_model(path, Files::beside(path))?
    };
    progress.report("Choosing a view", 0.75)?;
    scene.add_ground();
    scene.proxy = Proxy::of(&scene);
    framing::choose_opening(&mut scene);
    Ok(scene)
}

/// All but the choice of an opening picture.
fn read(bytes: &[u8], files: &Files, budget: &Budget, settings: &Settings, progress: &Progress) -> Result<Scene> {
    let (document, binary_chunk) = Document::parse(bytes)?;
    let buffers = Buffers::new(&document, binary_chunk, files, budget);
    let import = Import { document: &document, buffers, files, budget, progress, notes: RefCell::default() };
    document.simplifications().for_each(|note| import.note(tr!(note)));
    document
        .ignored_extensions()
        .for_each(|name| import.note(tr!("The extension %{name} is ignored.", name = format!("{name:.80}"))));

    let index = document.choose_scene(settings.gltf_scene)?;
    let tree = nodes::Tree::walk(&document, index, settings.gltf_z_up)?;
    let mut materials = Materials::new(&import);
    let (origin, meshes) = bake::bake(&import, &tree, &mut materials)?;
    let (cameras, suns, lamps) = cameras_and_lights::find(&import, &tree)?;
    let (materials, images) = materials.finish();
    let scenes = document.scenes.iter().enumerate().map(|(index, scene)| document::name(&scene.name, "Scene", index));
    let mut scene = Scene {
        lamps,
        catalogue: Catalogue {
            cameras,
            suns,
            scenes: scenes.collect(),
            scene: index.unwrap_or(0),
            files: files.touched(),
        },
        notes: import.notes.take(),
        ..Scene::new(origin, meshes, materials, images)
    };
    scene
        .notes
        .extend(scene.bounds.is_none().then(|| tr!("This scene has no triangles, so there is nothing to draw.")));
    scene.find_subject();
    if document.is_from_blender {
        emitters::match_unit_of_lights(&mut scene);
    }
    emitters::convert(&mut scene);
    Ok(scene)
}
