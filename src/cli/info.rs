//! `bouncelab info`

use anyhow::Result;
use clap::Args;
use glam::DVec3;
use serde::Serialize;

use super::{LoadedSubject, Subject, additions, printable};
use crate::scene::{Addition, Lamp, Material, Object, Role};
use crate::trace::format_vector;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    subject: Subject,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    triangles: usize,
    bounds: Option<WorldBounds>,
    warnings: &'a [String],
    added: Vec<Addition>,
    scenes: &'a [String],
    cameras: Vec<&'a str>,
    suns: Vec<&'a str>,
    lamps: &'a [Lamp],
    /// The names that `objects.hidden` takes.
    objects: Vec<&'a str>,
    materials: &'a [Material],
}

#[derive(Serialize)]
struct WorldBounds {
    min: DVec3,
    max: DVec3,
}

impl Options {
    pub fn run(self) -> Result<String> {
        let LoadedSubject { scene, settings, .. } = self.subject.load()?;
        let world = |point| scene.world_from_local(point);
        let bounds = scene.bounds.map(|bounds| WorldBounds { min: world(bounds.min), max: world(bounds.max) });
        let report = Report {
            triangles: scene.triangles(),
            bounds,
            warnings: &scene.notes,
            added: scene.additions(&settings),
            scenes: &scene.catalogue.scenes,
            cameras: scene.catalogue.cameras.iter().map(|(name, _)| name.as_str()).collect(),
            suns: scene.catalogue.suns.iter().map(|(name, _)| name.as_str()).collect(),
            lamps: &scene.lamps,
            objects: scene.objects.iter().filter(|it| it.role != Role::Ground).map(Object::key).collect(),
            materials: &scene.materials,
        };
        if self.json {
            return Ok(serde_json::to_string(&report)?);
        }

        let point = |point: DVec3| format!("({})", format_vector(point.as_vec3()));
        let bounds = report.bounds.map(|bounds| format!("{} to {}", point(bounds.min), point(bounds.max)));
        let mut rows = vec![
            ("scene", settings.scene.to_string()),
            ("triangles", report.triangles.to_string()),
            ("bounds", bounds.unwrap_or("none".into())),
            ("materials", scene.materials.len().to_string()),
            ("objects", report.objects.len().to_string()),
            ("lamps", scene.lamps.len().to_string()),
            ("images", scene.images.len().to_string()),
            ("camera", format!("at {}, looking at {}", point(settings.camera_position), point(settings.camera_target))),
            (
                "sun",
                format!("along {}, irradiance {}", point(settings.light_direction), point(settings.light_radiance)),
            ),
        ];
        if report.scenes.len() > 1 {
            let numbered = report.scenes.iter().enumerate().map(|(index, name)| format!("{index}: {name}"));
            rows.push(("scenes", numbered.collect::<Vec<_>>().join(", ") + " (choose with --set gltf.scene=N)"));
        }
        rows.extend(additions(&scene, &settings).into_iter().map(|words| ("added", words)));
        rows.extend(scene.notes.iter().map(|note| ("note", note.clone())));
        Ok(rows.iter().map(|(name, value)| format!("{name:<11}{}\n", printable(value))).collect())
    }
}
