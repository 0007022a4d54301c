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
            pbr: PbrParameters { roughness: 1.0, ..PbrParameters::default() },
        }
    }

    /// Its mean emission and metalness, for rays that hit it and read no texture of them.
    pub fn mean_emission_and_metalness(&self, images: &[RgbaImage]) -> Vec4 {
        let mean = |texture: Option<Texture>, power: f32| {
            texture.map_or(Vec4::ONE, |texture| {
                let image = thumbnail(&images[texture.image]);
                let texels = image.pixels().map(|texel| (Vec4::from(texel.0.map(f32::from)) / 255.0).powf(power));
                texels.sum::<Vec4>() / image.pixels().len() as f32
            })
        };
        let PbrParameters { emission, emission_texture, metalness, metal_roughness_texture, .. } = self.pbr;
        (emission * mean(emission_texture, 2.2).truncate()).extend(metalness * mean(metal_roughness_texture, 1.0).z)
    }

    /// Whether the alpha mask leaves a hole at a point with these UVs.
    pub fn is_cut_away(&self, images: &[RgbaImage], uv: [Vec2; 2]) -> bool {
        self.alpha_cutoff.is_some_and(|cutoff| {
            let texel = self.base_colour_texture.map_or(u8::MAX, |texture| texture.nearest(images, uv)[3]);
            self.base_colour.w * f32::from(texel) / 255.0 < cutoff
        })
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
