//! A scene's meshes and materials on the GPU.

pub mod material;
pub mod mesh;
pub mod resample;
mod textures;

use anyhow::Result;

use crate::gpu::{Gpu, Resource};
use crate::platform::{Progress, yield_now};
use crate::scene::{Mesh, Scene, Texture};
use mesh::GpuMesh;
use textures::TextureStore;

pub struct GpuScene {
    pub data: Scene,
    pub(super) meshes: Vec<GpuMesh>,
    pub(super) brightest_emission: f32,
}

impl GpuScene {
    pub async fn upload(gpu: &Gpu, mut scene: Scene, progress: &Progress) -> Result<Self> {
        let emissions = scene.materials.iter().map(|material| material.pbr.emission.max_element());
        let brightest_emission = emissions.fold(0.0, f32::max);
        let meshes = gpu.guarded(Self::upload_meshes(gpu, &mut scene, progress)).await?;
        Ok(Self { meshes, brightest_emission, data: scene })
    }

    /// One with nothing in it, which cannot fail and need not be awaited.
    pub fn empty() -> Self {
        Self { data: Scene::empty(), meshes: Vec::new(), brightest_emission: 0.0 }
    }

    /// The uploaded image and sampler of a texture that some mesh has as its base colour.
    pub(super) fn base_colour(&self, texture: &Texture) -> Option<(Resource, Resource)> {
        let uses_it = |mesh: &Mesh| self.data.materials[mesh.material].base_colour_texture.as_ref() == Some(texture);
        let material = &self.meshes[self.data.meshes.iter().position(uses_it)?].material;
        let named = |name| material.iter().find(|(known, _)| *known == name).map(|(_, resource)| resource.clone());
        named("base_colour_image").zip(named("base_colour_sampler"))
    }

    async fn upload_meshes(gpu: &Gpu, scene: &mut Scene, progress: &Progress) -> Result<Vec<GpuMesh>> {
        let mut textures = TextureStore::take_images(gpu, scene, progress).await?;
        let mut meshes = Vec::new();
        for (done, mesh) in scene.meshes.iter().enumerate() {
            progress.report("Sending to the GPU", 0.9 + 0.1 * done as f32 / scene.meshes.len() as f32)?;
            let material = &scene.materials[mesh.material];
            let resources = material::upload(gpu, material, mesh.material, &mut textures);
            meshes.push(GpuMesh::upload(gpu, mesh, material, resources));
            // Frees the staging copies as it goes, so that a large scene is never held three times.
            gpu.queue.submit([]);
            yield_now().await;
        }
        Ok(meshes)
    }
}
