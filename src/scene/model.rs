//! A scene's data, with its first camera and sun.

use std::path::PathBuf;

use anyhow::Result;
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::{Bounds, Camera, Material, Mesh, transfer};
use crate::settings::{Patch, Settings, Spec};

#[derive(Deserialize, Serialize)]
pub struct Scene {
    /// Where the vertices' zero lies in the world. Keeping it near the scene's middle keeps
    /// 32-bit positions precise however far from the world's origin the scene stands.
    pub origin: DVec3,
    pub meshes: Vec<Mesh>,
    /// Around the vertices, so relative to `origin`. None if there are no triangles.
    pub bounds: Option<Bounds>,
    pub materials: Vec<Material>,
    /// Once they are on the GPU, only a [`super::thumbnail`] of each stays here.
    #[serde(with = "transfer::images")]
    pub images: Vec<image::RgbaImage>,
    pub opening: Opening,
    pub catalogue: Catalogue,
    /// Where the scene was simplified or something in it could not be used.
    pub notes: Vec<String>,
}

/// What a file offers besides its triangles.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Catalogue {
    pub cameras: Vec<(String, Camera)>,
    pub suns: Vec<(String, Sun)>,
    /// The names of the file's scenes, and which of them this is.
    pub scenes: Vec<String>,
    pub scene: usize,
    /// Every file that was read or looked for.
    pub files: Vec<PathBuf>,
}

/// The picture that a scene opens on.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Opening {
    pub camera: Camera,
    pub sun: Sun,
    pub backs_cast_shadows: bool,
    /// In stops.
    pub exposure: f64,
    /// A point whose pixel is worth tracing first.
    pub focus: DVec3,
    /// Any other settings that it needs to make its point.
    pub further: Patch,
}

impl Default for Opening {
    fn default() -> Self {
        let settings = Settings::default();
        let sun = Sun { direction: settings.light_direction, irradiance: settings.light_radiance };
        Self {
            camera: Camera::of(&settings),
            sun,
            backs_cast_shadows: true,
            exposure: 0.0,
            focus: settings.camera_target,
            further: Patch::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Sun {
    /// The way the light travels.
    pub direction: DVec3,
    pub irradiance: DVec3,
}

impl Sun {
    /// An irradiance under which a white surface that faces the sun is nearly white on screen.
    pub const DAYLIGHT: f64 = 3.0;

    pub fn write(&self, settings: &mut Settings) -> Result<()> {
        settings.apply("light.direction", &self.direction.to_array().to_vec().into())?;
        settings.apply("light.radiance", &self.irradiance.to_array().to_vec().into())
    }
}

impl Scene {
    /// Whether a setting is one that belongs to a scene, and is replaced along with it.
    pub fn owns(spec: &Spec) -> bool {
        [
            "scene",
            "gltf.",
            "camera.",
            "light.direction",
            "light.radiance",
            "movable.",
            "shading.material",
            "shadow.two_sided",
            "picture.exposure",
        ]
        .iter()
        .any(|prefix| spec.key.starts_with(prefix))
    }

    pub fn triangles(&self) -> usize {
        self.meshes.iter().map(|mesh| mesh.triangles.len()).sum()
    }

    /// The bounds, or a unit box for an empty scene.
    pub fn extent(&self) -> Bounds {
        Bounds::or_unit(self.bounds)
    }

    /// The diagonal of the bounds, which automatic lengths follow.
    pub fn size(&self) -> f64 {
        self.extent().diagonal().into()
    }

    pub fn local_from_world(&self, point: DVec3) -> Vec3 {
        (point - self.origin).as_vec3()
    }

    pub fn world_from_local(&self, point: Vec3) -> DVec3 {
        self.origin + point.as_dvec3()
    }

    /// What differs from the defaults or from a scene's `own` settings, and all that a later version might choose differently.
    pub fn worth_saving(settings: &Settings, own: &Settings) -> Patch {
        let is_automatic =
            |spec: &Spec| Self::owns(spec) && !spec.key.starts_with("movable.") && spec.key != "shading.material";
        let default = Settings::default();
        Patch::of(settings, |spec| {
            is_automatic(spec) || [own, &default].iter().any(|other| (spec.get)(other) != (spec.get)(settings))
        })
    }

    /// The defaults, with this scene's own camera and sun.
    pub fn own_settings(&self) -> Settings {
        let Opening { camera, sun, .. } = self.opening;
        self.opening.further.over(Settings {
            camera_position: camera.position,
            camera_target: camera.target,
            camera_fov: camera.fov,
            light_direction: sun.direction,
            light_radiance: sun.irradiance,
            shadow_two_sided: self.opening.backs_cast_shadows,
            picture_exposure: self.opening.exposure,
            ..Settings::default()
        })
    }
}
