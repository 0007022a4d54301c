//! A scene's objects: which are its subject, which only stand around it, and which are hidden.

use std::collections::HashSet;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use serde::{Deserialize, Serialize};

use super::{Bounds, Material, Mesh, Scene, Vertex, area_vector};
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

    /// Lays a disc just under the model. It stays hidden until `objects.ground` is on.
    pub(super) fn add_ground(&mut self) {
        if self.bounds.is_none() {
            return;
        }
        let (subject, size) = (self.subject, self.subject.diagonal());
        let centre = subject.centre().with_y(subject.min.y - 1e-3 * size);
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

    /// Tells the subject from a sky dome, a landscape or a vast floor.
    pub(super) fn find_subject(&mut self) {
        self.mark_backdrops();
        let around = |is_wanted: fn(Role) -> bool| {
            let objects = self.objects.iter().filter(|object| is_wanted(object.role));
            Bounds::or_unit(objects.map(|object| object.bounds).reduce(Bounds::union))
        };
        (self.under_dome, self.subject) = (around(|role| role != Role::Dome), around(|role| role == Role::Subject));
        self.subject = self.above_a_vast_floor().unwrap_or(self.subject);
    }

    /// A backdrop dwarfs all smaller objects but the floors. It is only a dome if it also keeps far from them, since
    /// otherwise it is a room.
    fn mark_backdrops(&mut self) {
        const MAX_LISTED: usize = 4;
        let is_floor = |Bounds { min, max }: Bounds| max.y - min.y < 0.02 * (max - min).xz().min_element();
        let mut order: Vec<_> =
            (0..self.objects.len()).filter(|&index| !is_floor(self.objects[index].bounds)).collect();
        order.sort_by(|&a, &b| self.objects[b].bounds.diagonal().total_cmp(&self.objects[a].bounds.diagonal()));
        for count in 1..=MAX_LISTED.min(order.len()) {
            let (larger, smaller) = order.split_at(count);
            let Some(rest) = smaller.iter().map(|&index| self.objects[index].bounds).reduce(Bounds::union) else {
                return;
            };
            if let Some(roles) = larger.iter().map(|&index| self.role_around(index, rest)).collect::<Option<Vec<_>>>() {
                return larger.iter().zip(roles).for_each(|(&index, role)| self.objects[index].role = role);
            }
        }
    }

    fn role_around(&self, index: usize, subject: Bounds) -> Option<Role> {
        let (object, centre) = (&self.objects[index], subject.centre());
        let ratio = object.bounds.diagonal() / subject.diagonal();
        if !(ratio >= 4.0 && ratio.is_finite() && object.bounds.contains(centre.with_y(object.bounds.min.y))) {
            return None;
        }
        let mut is_overhead = false;
        let mut nearest = f32::MAX;
        let mut glows = false;
        for (mesh, corners) in self.triangles_of(|object| object == index) {
            let [a, b, c] = corners.map(|corner| corner - centre);
            let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| from.xz().perp_dot(to.xz()));
            let covers = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
            is_overhead |= covers && a.y.min(b.y).min(c.y) > 0.0;
            nearest = nearest.min(a.length().min(b.length()).min(c.length()));
            glows |= self.materials[mesh.material].pbr.emission != Vec3::ZERO;
        }
        let is_sky = glows || ["sky", "dome"].iter().any(|word| object.name.to_lowercase().contains(word));
        match is_overhead {
            true => (nearest > subject.diagonal() && (is_sky || ratio >= 20.0)).then_some(Role::Dome),
            false => (ratio >= 8.0).then_some(Role::Backdrop),
        }
    }

    fn triangles_of(&self, is_wanted: impl Fn(usize) -> bool + Copy) -> impl Iterator<Item = (&Mesh, [Vec3; 3])> {
        self.meshes.iter().flat_map(move |mesh| {
            let triangles = mesh.objects().filter(move |(object, _)| is_wanted(*object)).flat_map(|(_, part)| part);
            triangles.map(move |triangle| (mesh, triangle.map(|index| mesh.vertices[index as usize].position)))
        })
    }

    /// Goes by triangles, since such a floor may be many tiles, or one object with what stands on it.
    fn above_a_vast_floor(&self) -> Option<Bounds> {
        let triangles = || self.triangles_of(|object| self.objects[object].role == Role::Subject).map(|(_, it)| it);
        let flat_area = |corners: [Vec3; 3]| area_vector(corners).y.abs();
        let areas = triangles().map(|corners| (flat_area(corners), corners));
        let (_, widest) = areas.max_by(|(a, at), (b, bt)| a.total_cmp(b).then(at[0].y.total_cmp(&bt[0].y)))?;
        if area_vector(widest).normalize_or_zero().y.abs() < 0.999 {
            return None;
        }
        let level = Bounds::around(widest)?.max.y + 1e-5 * self.subject.diagonal();
        let is_above = |corners: &[Vec3; 3]| corners.iter().any(|corner| corner.y > level);
        let above = Bounds::around(triangles().filter(is_above).flatten())?;
        let floor: f64 = triangles().filter(|corners| !is_above(corners)).map(flat_area).sum();
        (floor > 2.5 * f64::from(above.diagonal()).powi(2) && above.diagonal() > 1e-12).then_some(above)
    }
}
