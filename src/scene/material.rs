//! What surfaces are made of.

use glam::{Affine2, Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Material {
    pub name: String,
    /// Linear albedo, and alpha.
    pub base_colour: Vec4,
    pub base_colour_texture: Option<Texture>,
    pub normal_texture: Option<Texture>,
    pub normal_scale: f32,
    /// The surface is cut away where its alpha is below this.
    pub alpha_cutoff: Option<f32>,
    pub two_sided: bool,
    /// Which of a vertex's UV sets is the file's second, if one is.
    pub lightmap_uv_set: Option<usize>,
    /// Whether its surfaces are among the scene's lamps.
    pub is_lamp: bool,
    #[serde(flatten)]
    pub pbr: PbrParameters,
}

/// What Lambert's model has no use for.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct PbrParameters {
    pub metalness: f32,
    pub roughness: f32,
    /// Roughness in green, metalness in blue.
    pub metal_roughness_texture: Option<Texture>,
    /// Specular colour, with glossiness in alpha, from a specular-glossiness material.
    pub specular_glossiness_texture: Option<Texture>,
    pub occlusion_texture: Option<Texture>,
    pub occlusion_strength: f32,
    pub emission: Vec3,
    pub emission_texture: Option<Texture>,
    pub clear_coat: f32,
    pub clear_coat_texture: Option<Texture>,
    pub clear_coat_roughness: f32,
    pub clear_coat_roughness_texture: Option<Texture>,
    pub clear_coat_normal_texture: Option<Texture>,
    pub principled: PrincipledParameters,
}

/// What only Disney's model reads.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct PrincipledParameters {
    pub sheen: Vec3,
    pub sheen_texture: Option<Texture>,
    /// Multiplies a non-metal's F0 of 0.04.
    pub specular: Vec3,
    /// A texture whose alpha multiplies the specular factor.
    pub specular_texture: Option<Texture>,
    pub anisotropy: f32,
    /// The angle from the tangent toward the bitangent, in radians.
    pub anisotropy_rotation: f32,
    /// Direction in red and green, strength in blue.
    pub anisotropy_texture: Option<Texture>,
}

impl Default for PrincipledParameters {
    fn default() -> Self {
        Self {
            sheen: Vec3::ZERO,
            sheen_texture: None,
            specular: Vec3::ONE,
            specular_texture: None,
            anisotropy: 0.0,
            anisotropy_rotation: 0.0,
            anisotropy_texture: None,
        }
    }
}

impl PbrParameters {
    pub fn roughness_texture(&self) -> Option<Texture> {
        self.specular_glossiness_texture.or(self.metal_roughness_texture)
    }
}

impl Material {
    pub fn matte(albedo: Vec3) -> Self {
        Self {
            name: String::new(),
            base_colour: albedo.extend(1.0),
            base_colour_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            alpha_cutoff: None,
            two_sided: true,
            lightmap_uv_set: Some(1),
            is_lamp: false,
            pbr: PbrParameters { roughness: 1.0, ..PbrParameters::default() },
        }
    }

    /// The mean emission, for rays, which read no texture of it.
    pub fn mean_emission(&self, images: &[RgbaImage]) -> Vec3 {
        let mean = self.pbr.emission_texture.map_or(Vec4::ONE, |texture| {
            let image = thumbnail(&images[texture.image]);
            let texels = image.pixels().map(|texel| (Vec4::from(texel.0.map(f32::from)) / 255.0).powf(2.2));
            texels.sum::<Vec4>() / image.pixels().len() as f32
        });
        self.pbr.emission * mean.truncate()
    }

    /// The one whose UVs the ray tracer keeps.
    pub fn traced_texture(&self) -> Option<Texture> {
        self.base_colour_texture.or(self.normal_texture)
    }

    /// Maps the traced UVs to the normal map's, unless that reads another set, which the ray tracer has no room for.
    pub fn normal_map_from_traced_uv(&self) -> Option<Affine2> {
        let (traced, map) = self.traced_texture().zip(self.normal_texture)?;
        Some(map.transform * traced.transform.inverse()).filter(|it| it.is_finite() && traced.uv_set == map.uv_set)
    }

    /// Whether it gives off light evenly, as a bulb does. Such a surface casts no shadow from a lamp.
    pub fn glows(&self) -> bool {
        self.pbr.emission.max_element() > 0.0 && self.pbr.emission_texture.is_none()
    }

    /// Its linear albedo and alpha at a point with these UVs, from one texel.
    pub fn colour_at(&self, images: &[RgbaImage], uv: [Vec2; 2]) -> Vec4 {
        let texel = self.base_colour_texture.map_or([u8::MAX; 4], |texture| texture.nearest(images, uv).0);
        let texel = Vec4::from(texel.map(f32::from)) / 255.0;
        // A square is near enough to sRGB's curve.
        self.base_colour * texel * texel.with_w(1.0)
    }
}

/// An even sample of an image's texels, which is enough to tell its mean.
pub fn thumbnail(image: &RgbaImage) -> RgbaImage {
    const SIDE: u32 = 32;
    RgbaImage::from_fn(SIDE, SIDE, |x, y| *image.get_pixel(x * image.width() / SIDE, y * image.height() / SIDE))
}

/// An image and the way that it lies on a surface.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Texture {
    /// An index into the scene's images.
    pub image: usize,
    pub sampler: Sampler,
    /// Which of a vertex's two UV sets it reads.
    pub uv_set: usize,
    pub transform: Affine2,
}

impl Texture {
    pub fn place(&self, uv: [Vec2; 2]) -> Vec2 {
        self.transform.transform_point2(uv[self.uv_set])
    }

    fn nearest(&self, images: &[RgbaImage], uv: [Vec2; 2]) -> Rgba<u8> {
        let (image, place) = (&images[self.image], self.place(uv));
        let texel = |axis: usize, side: u32| {
            let share = match self.sampler.wrap[axis] {
                Wrap::Repeat => place[axis].rem_euclid(1.0),
                Wrap::Mirror => 1.0 - (place[axis].rem_euclid(2.0) - 1.0).abs(),
                Wrap::Clamp => place[axis],
            };
            ((share * side as f32) as u32).min(side - 1)
        };
        *image.get_pixel(texel(0, image.width()), texel(1, image.height()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Sampler {
    pub wrap: [Wrap; 2],
    pub smooth_magnify: bool,
    pub smooth_minify: bool,
    /// None reads only the full-size image; otherwise, whether to blend between mipmaps.
    pub smooth_mipmaps: Option<bool>,
}

impl Default for Sampler {
    fn default() -> Self {
        Self { wrap: [Wrap::Repeat; 2], smooth_magnify: true, smooth_minify: true, smooth_mipmaps: Some(true) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}
