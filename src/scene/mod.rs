//! Scenes as plain data: triangles in one space, materials, and a first camera and sun.

mod additions;
mod bounds;
pub(crate) mod builtin;
mod bvh;
mod camera;
mod environment;
mod exposure;
mod framing;
mod import;
mod lamp;
mod lightmap;
mod material;
mod mesh;
mod model;
mod navigation;
mod objects;
mod proxy;
mod subject;
pub mod transfer;

use anyhow::{Context, Result, bail};
use strum::VariantArray;

pub use additions::Addition;
pub use bounds::Bounds;
pub use bvh::Bvh;
pub use camera::{Camera, Lens};
pub use environment::{read_environment, sky};
pub use exposure::exposing_factor;
pub use lamp::{Lamp, MAX_CORNERS};
pub use lightmap::{Chart, charts};
pub use material::{DRAWN_OPACITY, Material, PbrParameters, PrincipledParameters, Sampler, Texture, Wrap, thumbnail};
pub use mesh::{Mesh, MeshSet, Vertex, area_vector};
pub use model::{Catalogue, Opening, Scene, Sun};
pub use objects::{Object, Role};

use crate::platform::{Progress, compute, files};
use crate::settings::{BuiltIn, Patch, SceneSource, Settings};

impl Scene {
    pub async fn load(settings: &Settings, progress: &Progress) -> Result<Self> {
        let source = Patch::of(settings, |spec| spec.key.loads_scene());
        let read = |source: Patch, progress: &Progress| Self::read(&source.over(Settings::default()), progress);
        compute(read, source, progress).await
    }

    fn read(settings: &Settings, progress: &Progress) -> Result<Self> {
        match &settings.scene {
            SceneSource::BuiltIn(name) => Ok(builtin::build(*name)),
            SceneSource::File(path) if path.extension().is_none() && !files::exists(path) => {
                let names: Vec<_> = BuiltIn::VARIANTS.iter().map(BuiltIn::to_string).collect();
                bail!(tr!(
                    "%{file}: there is no such file or built-in scene (those are %{names})",
                    file = path.display(),
                    names = names.join(", ")
                ))
            }
            SceneSource::File(path) => {
                import::open(path, settings, progress).with_context(|| path.display().to_string())
            }
        }
    }

    /// What the window shows until its first scene has loaded.
    pub fn empty() -> Self {
        let Opening { camera, sun, focus, .. } = Opening::default();
        builtin::builder::SceneBuilder::default().finish(camera, sun, focus)
    }
}
