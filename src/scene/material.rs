//! What surfaces are made of.

use glam::{Affine2, Vec2, Vec3, Vec4};
use image::RgbaImage;
use serde::{Deserialize, Serialize};

/// The camera draws a surface that stops this share of the light. It is just under a half, so that rounding makes no
/// holes in a surface whose alpha is exactly that.
pub const DRAWN_OPACITY: f32 = 0.495;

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
    /// Whether alpha says how much of the surface is there.
    pub is_blended: bool,
    /// The share of the surface that is glass.
    pub transmission: f32,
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
            is_blended: false,
            transmission: 0.0,
            two_sided: true,
            lightmap_uv_set: Some(1),
            is_lamp: false,
            pbr: PbrParameters { roughness: 1.0, ..PbrParameters::default() },
        }
    }

    /// Whether any light may go through it.
    pub fn is_translucent(&self) -> bool {
        self.alpha_cutoff.is_some() || self.is_blended || self.transmission > 0.0
    }

    /// The share of the surface that is there, where it has this alpha.
    pub fn coverage(&self, alpha: f32) -> f32 {
        if self.is_blended { alpha } else { (alpha >= self.alpha_cutoff.unwrap_or(0.0)).into() }
    }

    /// Whether the camera draws it where it has this base colour, as in `shaders/core/transparency.wgsl`.
    pub fn is_drawn_with(&self, colour: Vec4) -> bool {
        self.coverage(colour.w) * (1.0 - 0.96 * self.transmission * colour.truncate().element_sum() / 3.0)
            >= DRAWN_OPACITY
    }

    /// The texture whose UVs the ray tracer keeps.
    pub fn traced_texture(&self) -> Option<Texture> {
        self.base_colour_texture.or(self.normal_texture).or(self.pbr.emission_texture).or(self.pbr.roughness_texture())
    }

    /// The normal, roughness and emission maps, each with whether it holds colours.
    pub fn traced_maps(&self) -> [(Option<Texture>, bool); 3] {
        [(self.normal_texture, false), (self.pbr.roughness_texture(), false), (self.pbr.emission_texture, true)]
    }

    /// Maps the traced UVs to a texture's, unless that reads another set, which the ray tracer has no room for.
    pub fn traced_uv_to(&self, map: Texture) -> Option<Affine2> {
        let traced = self.traced_texture()?;
        Some(map.transform * traced.transform.inverse()).filter(|it| it.is_finite() && traced.uv_set == map.uv_set)
    }

    /// Whether it gives off light evenly, as a bulb does. Such a surface casts no shadow from a lamp.
    pub fn glows(&self) -> bool {
        self.pbr.emission.max_element() > 0.0 && self.pbr.emission_texture.is_none()
    }

    /// Its linear albedo and alpha at a point with these UVs, from one texel.
    pub fn colour_at(&self, images: &[RgbaImage], uv: [Vec2; 2]) -> Vec4 {
        self.base_colour * self.base_colour_texture.map_or(Vec4::ONE, |texture| texture.colour_at(images, uv))
    }

    pub fn emission_at(&self, images: &[RgbaImage], uv: [Vec2; 2]) -> Vec3 {
        self.pbr.emission * self.pbr.emission_texture.map_or(Vec4::ONE, |it| it.colour_at(images, uv)).truncate()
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

    /// The mean of its texels, each raised to a power first.
    pub fn mean(&self, images: &[RgbaImage], gamma: f32) -> Vec4 {
        let image = thumbnail(&images[self.image]);
        let texels = image.pixels().map(|texel| (Vec4::from(texel.0.map(f32::from)) / 255.0).powf(gamma));
        texels.sum::<Vec4>() / image.pixels().len() as f32
    }

    fn colour_at(&self, images: &[RgbaImage], uv: [Vec2; 2]) -> Vec4 {
        let (image, place) = (&images[self.image], self.place(uv));
        let texel = |axis: usize, side: u32| {
            let share = match self.sampler.wrap[axis] {
                Wrap::Repeat => place[axis].rem_euclid(1.0),
                Wrap::Mirror => 1.0 - (place[axis].rem_euclid(2.0) - 1.0).abs(),
                Wrap::Clamp => place[axis],
            };
            ((share * side as f32) as u32).min(side - 1)
        };
        let texel =
            Vec4::from(image.get_pixel(texel(0, image.width()), texel(1, image.height())).0.map(f32::from)) / 255.0;
        // A square is near enough to sRGB's curve.
        texel * texel.with_w(1.0)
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
