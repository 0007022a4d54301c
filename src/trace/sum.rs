//! One pixel of the final picture, term by term, as the shader recorded it.

use glam::{Vec2, Vec3};
use strum::{EnumCount, VariantArray, VariantNames};

use crate::settings::Term;

#[derive(Clone, Debug)]
pub struct PixelSum {
    pub terms: [Vec3; Term::COUNT],
    /// Whether the direct light is on, and no lightmap holds it.
    pub has_live_direct: bool,
    /// The bounce before the denoiser.
    pub rays_mean: Vec3,
    /// How many rays that is the mean of.
    pub rays: u32,
    /// The BRDF toward the sun: its diffuse and its specular part.
    pub sun_brdf: [Vec3; 2],
    /// What the surface multiplies the sky's diffuse light by, and its reflection.
    pub sky_tints: [Vec3; 2],
    pub material: u32,
    pub roughness: f32,
    pub metalness: f32,
    pub depth: f32,
    pub fog_factor: f32,
    /// The eye's angle from the normal, in radians.
    pub eye_angle: f32,
    /// The BRDF in the plane of the normal and the eye.
    pub brdf: Vec<BrdfPoint>,
    /// The share of an even light from all around that each lobe sends to the eye.
    pub albedos: [f32; Lobe::COUNT],
    /// The share that gets through, against depth.
    pub fog: Vec<Vec2>,
}

#[cfg(test)]
impl PixelSum {
    pub fn total(&self) -> Vec3 {
        self.terms.iter().sum()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BrdfPoint {
    /// The light's, on the far side of the normal.
    pub angle: f32,
    /// Each lobe's mean of red, green and blue.
    pub values: [f32; Lobe::COUNT],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Lobe {
    Diffuse,
    Sheen,
    Specular,
    /// Kulla and Conty's.
    Multiple,
    Coat,
}

impl Lobe {
    pub fn label(self) -> String {
        match self {
            Self::Diffuse => tr!("diffuse"),
            Self::Sheen => tr!("sheen"),
            Self::Specular => tr!("specular"),
            Self::Multiple => tr!("Kulla-Conty"),
            Self::Coat => tr!("clear coat"),
        }
    }
}
