//! The file's materials and textures as the scene's own, each converted when it is first drawn.

use std::collections::HashMap;

use anyhow::{Context, Result};
use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json;
use gltf::json::material::AlphaMode;
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use image::RgbaImage;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::document::{extension, item, name, valid};
use super::{Import, images, limits, transparency};
use crate::scene::{Material, PbrParameters, PrincipledParameters, Sampler, Texture, Wrap};

const LIGHTMAP_UV_SET: u32 = 1;
/// glTF's default material is a white metal, which as a matte surface would bounce all light.
const UNPAINTED: Vec3 = Vec3::splat(0.8);

/// Extensions of a material, and what each adds.
const IGNORED: [(&str, &str); 5] = [
    ("KHR_materials_diffuse_transmission", "diffuse transmission"),
    ("KHR_materials_dispersion", "dispersion"),
    ("KHR_materials_ior", "index of refraction (IOR)"),
    ("KHR_materials_iridescence", "iridescence"),
    ("KHR_materials_volume", "volume"),
];

pub struct Materials<'a> {
    import: &'a Import<'a>,
    materials: Vec<Material>,
    /// From the file's index to ours, with the file's numbers for the UV sets in use.
    placed: HashMap<Option<usize>, (usize, Vec<u32>)>,
    images: Vec<RgbaImage>,
    /// Each image's index once it is decoded, or None if it could not be.
    decoded: HashMap<usize, Option<usize>>,
}

/// What all kinds of texture reference have in common.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reference {
    index: usize,
    #[serde(default)]
    tex_coord: u32,
    extensions: Option<json::extensions::texture::Info>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ClearCoat {
    clearcoat_factor: f32,
    clearcoat_texture: Option<Value>,
    clearcoat_roughness_factor: f32,
    clearcoat_roughness_texture: Option<Value>,
    clearcoat_normal_texture: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Transmission {
    transmission_factor: f32,
    transmission_texture: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Sheen {
    sheen_color_factor: Vec3,
    sheen_color_texture: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Specular {
    specular_factor: Option<f32>,
    specular_texture: Option<Value>,
    specular_color_factor: Option<Vec3>,
    specular_color_texture: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Anisotropy {
    anisotropy_strength: f32,
    anisotropy_rotation: f32,
    anisotropy_texture: Option<Value>,
}

impl<'a> Materials<'a> {
    pub fn new(import: &'a Import<'a>) -> Self {
        Self { import, materials: Vec::new(), placed: HashMap::new(), images: Vec::new(), decoded: HashMap::new() }
    }

    /// The material's index in the scene, and the file's UV sets that it reads as its first and second.
    pub fn place(&mut self, index: Option<usize>) -> Result<(usize, Vec<u32>)> {
        if !self.placed.contains_key(&index) {
            let mut uv_sets = Vec::new();
            let mut material = match index {
                Some(index) => {
                    let json = item(&self.import.document.materials, "material", index)?;
                    self.convert(json, index, &mut uv_sets).with_context(|| tr!("material %{index}", index))?
                }
                None => Material::matte(UNPAINTED),
            };
            uv_sets.extend(Some(LIGHTMAP_UV_SET).filter(|set| !uv_sets.contains(set)));
            material.lightmap_uv_set = uv_sets.iter().take(2).position(|&set| set == LIGHTMAP_UV_SET);
            if material.normal_texture.is_some_and(|map| material.traced_uv_to(map).is_none()) {
                self.import.note(tr!(
                    "The ray tracer does not see a normal map that reads another UV set than the base colour."
                ));
            }
            self.placed.insert(index, (self.materials.len(), uv_sets));
            self.materials.push(material);
        }
        Ok(self.placed[&index].clone())
    }

    pub fn get(&self, index: usize) -> &Material {
        &self.materials[index]
    }

    pub fn finish(mut self) -> (Vec<Material>, Vec<RgbaImage>) {
        if transparency::keep_in_sight(&mut self.materials, &self.images) {
            self.import.note(tr!("The whole model is glass or faint, so it is drawn as if it were solid."));
        }
        (self.materials, self.images)
    }

    fn convert(&mut self, json: &json::Material, index: usize, uv_sets: &mut Vec<u32>) -> Result<Material> {
        let extensions = json.extensions.clone().unwrap_or_default();
        let is_masked = valid(json.alpha_mode) == Some(AlphaMode::Mask);
        let glass: Transmission =
            extension(Some(&extensions.others), "KHR_materials_transmission")?.unwrap_or_default();
        if extensions.unlit.is_some() {
            self.import.note(tr!("Unlit materials are shaded as matte, with their base colour."));
        }

        for (_, property) in IGNORED.iter().filter(|(name, _)| extensions.others.contains_key(*name)) {
            self.import.note(tr!("A material's %{property} is ignored.", property = tr!(property)));
        }
        if extensions.pbr_specular_glossiness.is_some() {
            self.import
                .note(tr!("Specular-glossiness materials are shaded as non-metals, without their specular colour."));
        }
        let (pbr, glossy) = (&json.pbr_metallic_roughness, extensions.pbr_specular_glossiness.as_ref());
        let (base_colour, base_colour_texture) = match glossy {
            Some(glossy) => (glossy.diffuse_factor.0, &glossy.diffuse_texture),
            None => (pbr.base_color_factor.0, &pbr.base_color_texture),
        };
        let coat: ClearCoat = extension(Some(&extensions.others), "KHR_materials_clearcoat")?.unwrap_or_default();
        if coat.clearcoat_normal_texture.is_some() {
            self.import.note(tr!("A clear coat has its base's normals, and not its own normal map."));
        }
        let emission_strength =
            extensions.emissive_strength.as_ref().map_or(1.0, |strength| strength.emissive_strength.0);
        let mut material = Material {
            name: name(&json.name, "Material", index),
            base_colour: Vec4::from(base_colour).clamp(Vec4::ZERO, Vec4::ONE),
            base_colour_texture: self.texture(base_colour_texture, uv_sets)?,
            normal_texture: self.texture(&json.normal_texture, uv_sets)?,
            normal_scale: json.normal_texture.as_ref().map_or(1.0, |texture| texture.scale),
            alpha_cutoff: is_masked.then_some(json.alpha_cutoff.unwrap_or_default().0),
            is_blended: valid(json.alpha_mode) == Some(AlphaMode::Blend),
            transmission: 0.0,
            two_sided: json.double_sided,
            lightmap_uv_set: None,
            is_lamp: false,
            pbr: PbrParameters {
                metalness: glossy.map_or(pbr.metallic_factor.0, |_| 0.0),
                roughness: glossy.map_or(pbr.roughness_factor.0, |glossy| 1.0 - glossy.glossiness_factor.0),
                metal_roughness_texture: self.texture(&pbr.metallic_roughness_texture, uv_sets)?,
                specular_glossiness_texture: self
                    .texture(&glossy.and_then(|glossy| glossy.specular_glossiness_texture.as_ref()), uv_sets)?,
                occlusion_texture: self.texture(&json.occlusion_texture, uv_sets)?,
                occlusion_strength: json.occlusion_texture.as_ref().map_or(1.0, |texture| texture.strength.0),
                emission: Vec3::from(json.emissive_factor.0) * emission_strength,
                emission_texture: self.texture(&json.emissive_texture, uv_sets)?,
                clear_coat: coat.clearcoat_factor,
                clear_coat_texture: self.texture(&coat.clearcoat_texture, uv_sets)?,
                clear_coat_roughness: coat.clearcoat_roughness_factor,
                clear_coat_roughness_texture: self.texture(&coat.clearcoat_roughness_texture, uv_sets)?,
                clear_coat_normal_texture: self.texture(&coat.clearcoat_normal_texture, uv_sets)?,
                principled: self.principled(&extensions.others, uv_sets)?,
            },
        };
        let glass_texture = self.texture(&glass.transmission_texture, uv_sets)?;
        transparency::add_glass(&mut material, glass.transmission_factor, glass_texture, &mut self.images);
        if material.is_blended || material.transmission > 0.0 {
            self.import.note(tr!(
                "Glass and blended surfaces let light through. The camera draws those that stop at least half of it as solid, and looks through the rest. The view `path-traced` shows them as they are."
            ));
        }
        Ok(material)
    }

    fn principled(&mut self, extensions: &Map<String, Value>, uv_sets: &mut Vec<u32>) -> Result<PrincipledParameters> {
        let sheen: Option<Sheen> = extension(Some(extensions), "KHR_materials_sheen")?;
        let specular: Option<Specular> = extension(Some(extensions), "KHR_materials_specular")?;
        let anisotropy: Option<Anisotropy> = extension(Some(extensions), "KHR_materials_anisotropy")?;
        if sheen.is_some() || specular.is_some() || anisotropy.is_some() {
            self.import.note(tr!(
                "A material's sheen, specular and anisotropy show only under the `disney` model. It keeps a colour's strength and how saturated it is, and has no sheen roughness."
            ));
        }
        let sheen = sheen.unwrap_or_default();
        let specular = specular.unwrap_or_default();
        let anisotropy = anisotropy.unwrap_or_default();
        if specular.specular_color_texture.is_some() {
            self.import.note(tr!("A material's texture of specular colour is ignored."));
        }
        let strength = specular.specular_factor.unwrap_or(1.0) * specular.specular_color_factor.unwrap_or(Vec3::ONE);
        Ok(PrincipledParameters {
            sheen: sheen.sheen_color_factor.clamp(Vec3::ZERO, Vec3::ONE),
            sheen_texture: self.texture(&sheen.sheen_color_texture, uv_sets)?,
            specular: strength.max(Vec3::ZERO).min(Vec3::splat(2.0)),
            specular_texture: self.texture(&specular.specular_texture, uv_sets)?,
            anisotropy: anisotropy.anisotropy_strength.clamp(0.0, 1.0),
            anisotropy_rotation: anisotropy.anisotropy_rotation,
            anisotropy_texture: self.texture(&anisotropy.anisotropy_texture, uv_sets)?,
        })
    }

    /// Gives None, with a note, if the image cannot be had.
    fn texture(&mut self, reference: &Option<impl Serialize>, uv_sets: &mut Vec<u32>) -> Result<Option<Texture>> {
        let Some(reference) = reference else { return Ok(None) };
        let reference: Reference = serde_json::from_value(serde_json::to_value(reference)?)?;
        let document = self.import.document;
        let texture = item(&document.textures, "texture", reference.index)?;
        let sampler = texture.sampler.map(|index| item(&document.samplers, "sampler", index.value()));
        let sampler = sampler.transpose().with_context(|| tr!("texture %{index}", index = reference.index))?;
        let Some(image) = self.image_of(texture, reference.index)? else { return Ok(None) };

        let transform = reference.extensions.and_then(|extensions| extensions.texture_transform).unwrap_or_default();
        let file_set = transform.tex_coord.unwrap_or(reference.tex_coord);
        if !uv_sets.contains(&file_set) {
            uv_sets.push(file_set);
        }
        let Some(uv_set) = uv_sets.iter().take(2).position(|&set| set == file_set) else {
            self.import
                .note(tr!("Where a material reads more than two UV sets, the textures on the others are left out."));
            return Ok(None);
        };
        // The angle is anticlockwise on the image, where v runs down.
        let transform = Affine2::from_scale_angle_translation(
            Vec2::from(transform.scale.0),
            -transform.rotation.0,
            transform.offset.0.into(),
        );
        Ok(Some(Texture { image, sampler: sampler.map(convert_sampler).unwrap_or_default(), uv_set, transform }))
    }

    /// The first of the texture's alternative images that can be decoded.
    fn image_of(&mut self, texture: &json::Texture, index: usize) -> Result<Option<usize>> {
        let extended =
            |name| texture.extensions.as_ref()?.others.get(name)?["source"].as_u64().map(|index| index as usize);
        // The schema marks a missing source with the largest index.
        let plain = Some(texture.source.value()).filter(|&source| source != u32::MAX as usize);
        let sources = [plain, extended("EXT_texture_webp"), extended("KHR_texture_basisu")];
        if sources.iter().all(Option::is_none) {
            self.import
                .note(tr!("A texture is left out: texture %{index} has no PNG, JPEG, WebP or KTX2 image.", index));
        }
        for source in sources.into_iter().flatten() {
            self.import.progress.report("Decoding images", self.import.progress.latest().1)?;
            let image = *self.decoded.entry(source).or_insert_with(|| {
                let image = images::decode(self.import, source);
                self.images.push(
                    image
                        .inspect_err(|error| {
                            self.import.note(tr!("A texture is left out: %{error}.", error = format!("{error:#}")))
                        })
                        .ok()?,
                );
                if images::reduce_to_fit(&mut self.images, limits::TEXTURE_BYTES) {
                    self.import.note(tr!(
                        "The largest textures are reduced, so that all fit in %{most} MiB.",
                        most = limits::TEXTURE_BYTES >> 20
                    ));
                }
                Some(self.images.len() - 1)
            });
            if image.is_some() {
                return Ok(image);
            }
        }
        Ok(None)
    }
}

fn convert_sampler(json: &json::texture::Sampler) -> Sampler {
    use MinFilter::*;
    let minify = json.min_filter.and_then(valid).unwrap_or(LinearMipmapLinear);
    Sampler {
        wrap: [json.wrap_s, json.wrap_t].map(|wrap| match valid(wrap) {
            Some(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Some(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        }),
        smooth_magnify: json.mag_filter.and_then(valid) != Some(MagFilter::Nearest),
        smooth_minify: matches!(minify, Linear | LinearMipmapNearest | LinearMipmapLinear),
        smooth_mipmaps: match minify {
            Nearest | Linear => None,
            NearestMipmapNearest | LinearMipmapNearest => Some(false),
            NearestMipmapLinear | LinearMipmapLinear => Some(true),
        },
    }
}
