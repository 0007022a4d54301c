//! The path tracer's paths, and how far the final picture is from what they find.

use glam::{DVec3, Vec3};
use strum::{EnumCount, VariantArray, VariantNames};

use super::number::{format_vector, percent};

pub struct Path {
    pub camera: DVec3,
    pub vertices: Vec<PathVertex>,
}

pub struct PathVertex {
    pub position: DVec3,
    pub event: PathEvent,
    pub object: Option<String>,
    /// The share of this vertex's light that reaches the camera.
    pub throughput: Vec3,
    /// All the light that the path has brought to the camera, with this vertex's.
    pub light_so_far: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
pub enum PathEvent {
    Scattered,
    Transmitted,
    Mirrored,
    Escaped,
}

impl Path {
    pub fn light(&self) -> Vec3 {
        self.vertices.last().map_or(Vec3::ZERO, |vertex| vertex.light_so_far)
    }

    /// What happens at a vertex, in plain words.
    pub fn describe(&self, index: usize) -> String {
        let vertex = &self.vertices[index];
        let object = tr!(vertex.object.as_deref().unwrap_or_default());
        let before = index.checked_sub(1).map_or(Vec3::ZERO, |before| self.vertices[before].light_so_far);
        let event = match vertex.event {
            PathEvent::Escaped => tr!("It leaves the scene."),
            _ if index + 1 == self.vertices.len() => tr!("It ends on %{object}.", object),
            PathEvent::Scattered => tr!("It bounces off %{object}.", object),
            PathEvent::Transmitted => tr!("It goes through %{object}.", object),
            PathEvent::Mirrored => tr!("It is mirrored by %{object}.", object),
        };
        let (throughput, light) = (format_vector(vertex.throughput), format_vector(vertex.light_so_far - before));
        tr!("%{event} Its throughput is (%{throughput}), and it adds the light (%{light}).", event, throughput, light)
    }
}

/// Light is a mean over the pixels that have a surface, and over red, green and blue.
#[derive(Clone, Debug)]
pub struct Gap {
    pub picture_light: f64,
    pub true_light: f64,
    /// What each [`GapCause`] adds to the picture. Together they make up its whole difference from the truth.
    pub causes: [f64; GapCause::COUNT],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum GapCause {
    March,
    FurtherBounces,
    ShadowMap,
    SkyOcclusion,
    Other,
}

/// One pixel against many paths of its own.
#[derive(Clone, Debug)]
pub struct PixelGap {
    pub path_traced: Vec3,
    pub gap: Gap,
}

impl GapCause {
    pub fn label(self) -> &'static str {
        match self {
            Self::March => "the march",
            Self::FurtherBounces => "further bounces",
            Self::ShadowMap => "the shadow map",
            Self::SkyOcclusion => "the sky's occlusion",
            Self::Other => "all else",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::March => "The picture's bounce, by the march or by the technique in its place, minus the true one.",
            Self::FurtherBounces => "The light that bounces more often than the picture follows it.",
            Self::ShadowMap => "The direct light of the sun and the lamps, minus the one that real shadow rays give.",
            Self::SkyOcclusion => "The light that comes straight from the sky, minus the true one.",
            Self::Other => "What fog and ink change, and what the camera sees of glass and of glowing surfaces.",
        }
    }
}

impl Gap {
    /// A cause's light as a share of the true light, if there is any.
    pub fn share(&self, cause: GapCause) -> Option<f64> {
        (self.true_light > 0.0).then(|| self.causes[cause as usize] / self.true_light)
    }

    pub fn signed_percent(&self, cause: GapCause) -> String {
        match self.share(cause).filter(|share| share.abs() >= 5e-4) {
            Some(share) => format!("{}{}", if share < 0.0 { "−" } else { "+" }, percent(share.abs())),
            None => "0".into(),
        }
    }

    /// The cause that explains the most, unless the difference is within the paths' own noise.
    pub fn main_cause(&self) -> Option<GapCause> {
        const NOISE: f64 = 0.04;
        let difference = self.picture_light - self.true_light;
        let explained = |cause: &GapCause| self.causes[*cause as usize] * difference.signum();
        let causes = <GapCause as VariantArray>::VARIANTS.iter().copied();
        causes
            .max_by(|a, b| explained(a).total_cmp(&explained(b)))
            .filter(|_| difference.abs() > NOISE * self.true_light)
    }

    pub fn headline(&self) -> String {
        match self.true_light > 0.0 {
            true => tr!(
                "The picture has %{share} of the path tracer's light.",
                share = percent(self.picture_light / self.true_light)
            ),
            false => tr!("The path tracer finds no light in this picture."),
        }
    }
}
