//! A mesh's material as its shaders get it.

use glam::{Affine2, Vec2, Vec3, Vec4};

use super::textures::{TextureStore, slots};
use crate::gpu::{Gpu, Resources, gpu_struct};
use crate::scene::{Material, Texture};

pub(super) fn upload(gpu: &Gpu, material: &Material, index: usize, textures: &mut TextureStore) -> Resources {
    let mut resources = vec![("mesh_material", gpu.uniform(&MeshMaterial::new(material, index)).into())];
    for (names, texture, content) in slots(material) {
        let (image, sampler) = textures.get(texture, content);
        resources.extend(names.into_iter().zip([image, sampler]));
    }
    resources
}

gpu_struct! {
    pub struct MeshMaterial {
        unchanging: Vec4,
        base_colour: Vec4,
        base_colour_map: UvMap,
        normal_map: UvMap,
        normal_scale: f32,
        /// The alpha mask's cutoff, or below 0 without one.
        alpha_cutoff: f32,
        is_blended: u32,
        transmission: f32,
        index: u32,
        roughness: f32,
        emission: Vec3,
        metalness: f32,
        occlusion_strength: f32,
        coat: f32,
        coat_roughness: f32,
        is_glossiness: u32,
        is_lamp: u32,
        roughness_map: UvMap,
        occlusion_map: UvMap,
        emission_map: UvMap,
        coat_map: UvMap,
        coat_roughness_map: UvMap,
        lightmap_map: UvMap,
        sheen_map: UvMap,
        specular_map: UvMap,
        anisotropy_map: UvMap,
        sheen: Vec3,
        anisotropy: f32,
        specular: Vec3,
        has_anisotropy_map: u32,
        /// The cosine and sine of its rotation.
        anisotropy_turn: Vec2,
    }

    /// Chooses one of the two UV sets, and transforms it.
    #[derive(Default)]
    struct UvMap {
        u: Vec4,
        v: Vec4,
        offset: Vec2,
    }
}

impl MeshMaterial {
    fn new(material: &Material, index: usize) -> Self {
        let (pbr, map) = (&material.pbr, |texture: Option<Texture>| {
            texture.map(|texture| UvMap::new(texture.uv_set, texture.transform)).unwrap_or_default()
        });
        Self {
            unchanging: Vec4::ZERO,
            base_colour: material.base_colour,
            base_colour_map: map(material.base_colour_texture),
            normal_map: map(material.normal_texture),
            normal_scale: material.normal_texture.map_or(0.0, |_| material.normal_scale),
            alpha_cutoff: material.alpha_cutoff.unwrap_or(-1.0),
            is_blended: material.is_blended.into(),
            transmission: material.transmission,
            index: index as u32,
            roughness: pbr.roughness,
            emission: pbr.emission.max(Vec3::ZERO),
            metalness: pbr.metalness,
            occlusion_strength: pbr.occlusion_strength,
            coat: pbr.clear_coat,
            coat_roughness: pbr.clear_coat_roughness.clamp(0.0, 1.0),
            is_lamp: material.is_lamp.into(),
            is_glossiness: pbr.specular_glossiness_texture.is_some().into(),
            roughness_map: map(pbr.roughness_texture()),
            occlusion_map: map(pbr.occlusion_texture),
            emission_map: map(pbr.emission_texture),
            coat_map: map(pbr.clear_coat_texture),
            coat_roughness_map: map(pbr.clear_coat_roughness_texture),
            lightmap_map: UvMap::new(material.lightmap_uv_set.unwrap_or(0), Affine2::IDENTITY),
            sheen_map: map(pbr.principled.sheen_texture),
            specular_map: map(pbr.principled.specular_texture),
            anisotropy_map: map(pbr.principled.anisotropy_texture),
            sheen: pbr.principled.sheen,
            anisotropy: pbr.principled.anisotropy,
            specular: pbr.principled.specular,
            has_anisotropy_map: pbr.principled.anisotropy_texture.is_some().into(),
            anisotropy_turn: Vec2::from_angle(pbr.principled.anisotropy_rotation),
        }
    }
}

impl UvMap {
    fn new(uv_set: usize, transform: Affine2) -> Self {
        let row = |index| {
            let mut sets = [Vec2::ZERO; 2];
            sets[uv_set] = transform.matrix2.row(index);
            Vec4::from((sets[0], sets[1]))
        };
        Self { u: row(0), v: row(1), offset: transform.translation }
    }
}
