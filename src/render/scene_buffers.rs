//! A scene's meshes and materials on the GPU.

use anyhow::Result;
use encase::ShaderType;
use glam::{Vec2, Vec4};

use super::textures::{Content, TextureStore};
use crate::gpu::{Gpu, Resource};
use crate::scene::{Material, Mesh, Progress, Scene, Texture};

pub struct GpuScene {
    pub data: Scene,
    pub(super) meshes: Vec<GpuMesh>,
}

pub(super) struct GpuMesh {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
    pub two_sided: bool,
    pub masked: bool,
    pub material: [(&'static str, Resource); 5],
}

impl GpuScene {
    /// May run on any thread.
    pub fn upload(gpu: &Gpu, scene: Scene, progress: &Progress) -> Result<Self> {
        Ok(Self { meshes: gpu.guarded(|| Self::upload_meshes(gpu, &scene, progress))?, data: scene })
    }

    /// The uploaded image and sampler of a texture that some mesh has as its base colour.
    pub(super) fn base_colour(&self, texture: &Texture) -> Option<(Resource, Resource)> {
        let uses_it = |mesh: &Mesh| self.data.materials[mesh.material].base_colour_texture.as_ref() == Some(texture);
        let [_, (_, image), (_, sampler), ..] = &self.meshes[self.data.meshes.iter().position(uses_it)?].material;
        Some((image.clone(), sampler.clone()))
    }

    fn upload_meshes(gpu: &Gpu, scene: &Scene, progress: &Progress) -> Result<Vec<GpuMesh>> {
        let mut textures = TextureStore::new(gpu, &scene.images);
        let mut meshes = Vec::new();
        for (done, mesh) in scene.meshes.iter().enumerate() {
            progress.report("Sending to the GPU", 0.8 + 0.2 * done as f32 / scene.meshes.len() as f32)?;
            let material = &scene.materials[mesh.material];
            let (colour_image, colour_sampler) = textures.get(material.base_colour_texture, Content::Colour);
            let (normal_image, normal_sampler) = textures.get(material.normal_texture, Content::Data);
            meshes.push(GpuMesh {
                vertices: gpu.filled("vertices", bytemuck::cast_slice(&mesh.vertices), wgpu::BufferUsages::VERTEX),
                indices: gpu.filled("indices", bytemuck::cast_slice(&mesh.triangles), wgpu::BufferUsages::INDEX),
                index_count: 3 * mesh.triangles.len() as u32,
                two_sided: material.two_sided,
                masked: material.alpha_cutoff.is_some(),
                material: [
                    ("material", Resource::Buffer(gpu.uniform(&MaterialUniform::new(material)))),
                    ("base_colour_image", colour_image),
                    ("base_colour_sampler", colour_sampler),
                    ("normal_image", normal_image),
                    ("normal_sampler", normal_sampler),
                ],
            });
            // Frees the staging copies as it goes, so that a large scene is never held three times.
            gpu.queue.submit([]);
        }
        Ok(meshes)
    }
}

#[derive(ShaderType)]
struct MaterialUniform {
    base_colour: Vec4,
    base_colour_map: UvMap,
    normal_map: UvMap,
    normal_scale: f32,
    alpha_cutoff: f32,
}

impl MaterialUniform {
    fn new(material: &Material) -> Self {
        Self {
            base_colour: material.base_colour,
            base_colour_map: material.base_colour_texture.map(UvMap::new).unwrap_or_default(),
            normal_map: material.normal_texture.map(UvMap::new).unwrap_or_default(),
            normal_scale: material.normal_texture.map_or(0.0, |_| material.normal_scale),
            alpha_cutoff: material.alpha_cutoff.unwrap_or(-1.0),
        }
    }
}

#[derive(Default, ShaderType)]
struct UvMap {
    u: Vec4,
    v: Vec4,
    offset: Vec2,
}

impl UvMap {
    fn new(texture: Texture) -> Self {
        let row = |index| {
            let mut sets = [Vec2::ZERO; 2];
            sets[texture.uv_set] = texture.transform.matrix2.row(index);
            Vec4::from((sets[0], sets[1]))
        };
        Self { u: row(0), v: row(1), offset: texture.transform.translation }
    }
}
