//! A scene's meshes and materials on the GPU.

pub mod material;
pub mod mesh;
pub mod resample;
mod textures;

use anyhow::Result;
use parking_lot::Mutex;

use crate::gpu::{Gpu, Resource};
use crate::platform::{Progress, yield_now};
use crate::scene::{Camera, Scene, Texture};
use crate::settings::Settings;
use mesh::GpuMesh;
use textures::{Content, TextureStore};

/// The camera, the ground and the hidden objects that a viewing distance is for, and that distance.
type ViewingDistance = ((Camera, bool, Vec<String>), Option<f64>);

pub struct GpuScene {
    pub data: Scene,
    /// The ground comes last.
    pub(super) meshes: Vec<GpuMesh>,
    pub(super) brightest_emission: f32,
    /// The last one that was worked out.
    pub(super) viewing_distance: Mutex<Option<ViewingDistance>>,
    /// Likewise the lamps in the order in which they get shadow maps, with the settings that it is for.
    pub(super) lamp_order: Mutex<Option<(Settings, Vec<usize>)>>,
}

impl GpuScene {
    pub async fn upload(gpu: &Gpu, mut scene: Scene, progress: &Progress) -> Result<Self> {
        let emissions = scene.materials.iter().map(|material| material.pbr.emission.max_element());
        let brightest_emission = emissions.fold(0.0, f32::max);
        let meshes = gpu.guarded(Self::upload_meshes(gpu, &mut scene, progress)).await?;
        Ok(Self {
            meshes,
            brightest_emission,
            data: scene,
            viewing_distance: Mutex::default(),
            lamp_order: Mutex::default(),
        })
    }

    /// One with nothing in it, which cannot fail and need not be awaited.
    pub fn empty() -> Self {
        Self {
            data: Scene::empty(),
            meshes: Vec::new(),
            brightest_emission: 0.0,
            viewing_distance: Mutex::default(),
            lamp_order: Mutex::default(),
        }
    }

    /// The uploaded image and sampler of a texture that some mesh has, as colours or else as other data.
    pub(super) fn image_of(&self, texture: Texture, is_colour: bool) -> Option<(Resource, Resource)> {
        let is_it =
            |(_, used, content): &(_, _, Content)| *used == Some(texture) && (*content == Content::Colour) == is_colour;
        let slots =
            self.data.meshes_and_materials().map(|(_, material)| textures::slots(material).into_iter().find(is_it));
        let (([image, sampler], ..), mesh) = slots.zip(&self.meshes).find_map(|(slot, mesh)| Some((slot?, mesh)))?;
        let named = |name| mesh.material.iter().find(|(known, _)| *known == name).map(|(_, resource)| resource.clone());
        named(image).zip(named(sampler))
    }

    async fn upload_meshes(gpu: &Gpu, scene: &mut Scene, progress: &Progress) -> Result<Vec<GpuMesh>> {
        let mut textures = TextureStore::take_images(gpu, scene, progress).await?;
        let mut meshes = Vec::new();
        for (done, (mesh, material)) in scene.meshes_and_materials().enumerate() {
            progress.report("Sending to the GPU", 0.9 + 0.1 * done as f32 / scene.meshes.len() as f32)?;

            let resources = material::upload(gpu, material, mesh.material, &mut textures);
            meshes.push(GpuMesh::upload(gpu, mesh, material, resources));
            // Frees the staging copies as it goes, so that a large scene is never held three times.
            gpu.queue.submit([]);
            yield_now().await;
        }
        Ok(meshes)
    }
}
