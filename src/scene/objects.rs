//! A scene's objects: their roles, which of them are hidden, and the ground that can be laid under them.

use std::collections::HashSet;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};
use serde::{Deserialize, Serialize};

use super::{Bounds, Material, Mesh, Scene, Vertex};
use crate::settings::Settings;

/// The added ground's rings: each one's radius in the model's diagonals, and its share of the albedo. It darkens away
/// from the model, so that it does not outshine it.
const GROUND_RINGS: [(f32, f32); 6] = [(0.0, 1.0), (0.5, 1.0), (0.9, 0.52), (1.5, 0.22), (3.0, 0.09), (8.0, 0.04)];
const GROUND_SECTORS: u32 = 24;
const GROUND_ALBEDO: Vec3 = vec3(0.82, 0.8, 0.74);

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Object {
    /// As a sentence has it, so a name from a file is in quotation marks. No two are alike.
    pub name: String,
    pub bounds: Bounds,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Role {
    Subject,
    /// Far larger than the subject, as a landscape is.
    Backdrop,
    /// A backdrop that covers the subject, with the sky painted on it.
    Dome,
    /// The one that is added under a file's model.
    Ground,
}

impl Object {
    /// What `objects.hidden` calls it.
    pub fn key(&self) -> &str {
        self.name.strip_prefix('“').and_then(|name| name.strip_suffix('”')).unwrap_or(&self.name)
    }
}

impl Scene {
    /// Whether each object is hidden.
    pub fn hidden(&self, settings: &Settings) -> Vec<bool> {
        let names: HashSet<_> = settings.objects_hidden.iter().map(String::as_str).collect();
        let is_hidden = |object: &Object| match object.role {
            Role::Ground => !settings.objects_ground,
            _ => !names.is_empty() && names.contains(object.key()),
        };
        self.objects.iter().map(is_hidden).collect()
    }

    /// Every mesh with its material, including the ground, which is no part of the file.
    pub fn meshes_and_materials(&self) -> impl Iterator<Item = (&Mesh, &Material)> {
        let own = self.meshes.iter().map(|mesh| (mesh, &self.materials[mesh.material]));
        own.chain(self.ground.iter().map(|(mesh, material)| (mesh, material)))
    }

    /// The bounds of all that can be seen.
    pub fn extent_under(&self, settings: &Settings) -> Bounds {
        self.with_ground(self.extent(), settings)
    }

    /// The bounds of all that can block the sun.
    pub fn caster_extent(&self, settings: &Settings) -> Bounds {
        self.with_ground(if settings.shadow_dome { self.extent() } else { self.under_dome }, settings)
    }

    fn with_ground(&self, bounds: Bounds, settings: &Settings) -> Bounds {
        let ground = self.objects.last().filter(|object| object.role == Role::Ground && settings.objects_ground);
        ground.map_or(bounds, |ground| bounds.union(ground.bounds))
    }

    /// Lays a disc just under the model and any floor of its own. It stays hidden until `objects.ground` is on.
    pub(super) fn add_ground(&mut self) {
        if self.bounds.is_none() {
            return;
        }
        let (subject, size) = (self.subject, self.subject.diagonal());
        let is_below =
            |it: &&Object| it.role != Role::Dome && it.bounds.contains(subject.centre().with_y(it.bounds.min.y));
        let level = self.objects.iter().filter(is_below).map(|it| it.bounds.min.y).fold(subject.min.y, f32::min);
        let centre = subject.centre().with_y(level - 1e-3 * size);
        let ring = |(radius, share): (f32, f32)| {
            (0..GROUND_SECTORS).map(move |sector| {
                let way = Vec2::from_angle(TAU * sector as f32 / GROUND_SECTORS as f32);
                let position = centre + radius * size * vec3(way.y, 0.0, way.x);
                Vertex::at(position).with_normal(Vec3::Y).with_colour(Vec3::splat(share).extend(1.0))
            })
        };
        let vertices: Vec<_> = GROUND_RINGS.into_iter().flat_map(ring).collect();
        let triangles = (0..vertices.len() as u32 - GROUND_SECTORS).flat_map(|inner| {
            let next = inner - inner % GROUND_SECTORS + (inner + 1) % GROUND_SECTORS;
            let pair = [[inner, inner + GROUND_SECTORS, next + GROUND_SECTORS], [inner, next + GROUND_SECTORS, next]];
            pair.into_iter().take(if inner < GROUND_SECTORS { 1 } else { 2 })
        });
        let bounds = Bounds::or_unit(Bounds::around(vertices.iter().map(|vertex| vertex.position)));
        let mesh = Mesh::of_object(self.objects.len(), self.materials.len(), vertices, triangles.collect());
        self.objects.push(Object { name: "the ground".into(), bounds, role: Role::Ground });
        self.ground = Some((mesh, Material { lightmap_uv_set: None, ..Material::matte(GROUND_ALBEDO) }));
    }
}
