//! A coarse copy of a scene that the processor can cast rays at, at once and whatever the scene's size. It chooses
//! the first picture, tells how far the camera sees, and finds the floor under a walker.

use std::collections::{HashMap, HashSet};

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, IVec3, Vec3, dvec2};
use obvhs::aabb::Aabb;
use serde::{Deserialize, Serialize};

use super::bvh::{Node, hierarchy};
use super::{Camera, Role, Scene, transfer};
use crate::settings::Settings;

const MAX_TRIANGLES: usize = 40_000;
/// Along the subject's diagonal, before there are too many triangles.
const FINEST_CELLS: f32 = 256.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ProxyTriangle {
    pub corners: [Vec3; 3],
    pub albedo: Vec3,
    pub emission: Vec3,
    pub object: u32,
    pub material: u32,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Proxy {
    #[serde(with = "transfer::bytes")]
    nodes: Vec<Node>,
    #[serde(with = "transfer::bytes")]
    pub triangles: Vec<ProxyTriangle>,
    /// How far a surface may be from where the scene has it.
    pub tolerance: f32,
}

/// A ray's hit, in the scene's own space.
#[derive(Clone, Copy)]
pub struct Hit {
    pub distance: f32,
    pub position: Vec3,
    /// The normal on the side that the ray arrives at.
    pub normal: Vec3,
    pub is_back: bool,
    pub triangle: usize,
}

impl Hit {
    /// Whether one could stand on the side that the ray arrives at.
    pub fn is_level(&self) -> bool {
        self.normal.y > 0.97
    }
}

/// What a ray is asked about each surface that it meets.
#[derive(Clone, Copy)]
pub struct Surface {
    pub object: usize,
    pub is_back: bool,
    pub two_sided: bool,
    pub glows: bool,
}

impl Surface {
    pub fn is_drawn(self, hidden: &[bool]) -> bool {
        !hidden[self.object] && (self.two_sided || !self.is_back)
    }
}

/// Vertex clustering (Rossignac and Borrel 1993): all corners in one cell of a grid become the first of them.
struct Clusters<'a> {
    scene: &'a Scene,
    cells: f32,
    vertices: HashMap<(IVec3, bool), Vec3>,
    known: HashSet<([IVec3; 3], bool)>,
    kept: Vec<ProxyTriangle>,
}

impl Clusters<'_> {
    /// None if the triangle shrinks to nothing, or to one that is there already.
    fn snapped(&mut self, corners: [Vec3; 3], object: usize) -> Option<[Vec3; 3]> {
        let is_subject = self.scene.objects[object].role == Role::Subject;
        let bounds = if is_subject { self.scene.subject } else { self.scene.objects[object].bounds };
        let scale = self.cells / bounds.diagonal();
        let cells = corners.map(|corner| ((corner - bounds.min) * scale).as_ivec3());
        if cells[0] == cells[1] || cells[1] == cells[2] || cells[2] == cells[0] {
            return None;
        }
        let mut key = cells;
        key.rotate_left((0..3).min_by_key(|&index| cells[index].to_array())?);
        let is_large = (0..3).all(|index| corners[index].distance(corners[(index + 1) % 3]) * scale > 4.0);
        self.known.insert((key, is_subject)).then(|| match is_large {
            true => corners,
            false => [0, 1, 2].map(|index| *self.vertices.entry((cells[index], is_subject)).or_insert(corners[index])),
        })
    }

    fn coarsen(&mut self) {
        self.cells /= 1.5;
        (self.vertices, self.known) = Default::default();
        for triangle in std::mem::take(&mut self.kept) {
            let corners = self.snapped(triangle.corners, triangle.object as usize);
            self.kept.extend(corners.map(|corners| ProxyTriangle { corners, ..triangle }));
        }
    }
}

impl Proxy {
    pub fn of(scene: &Scene) -> Self {
        let vertices = HashMap::new();
        let known = HashSet::new();
        let is_small = scene.triangles() < MAX_TRIANGLES / 4;
        let mut clusters = Clusters { scene, cells: FINEST_CELLS, vertices, known, kept: Vec::new() };
        for (mesh, material) in scene.meshes_and_materials() {
            for (object, triangle) in mesh.objects().flat_map(|(object, part)| part.iter().map(move |it| (object, it)))
            {
                let [a, b, c] = triangle.map(|index| &mesh.vertices[index as usize]);
                let corners = [a.position, b.position, c.position];
                let Some(corners) = (if is_small { Some(corners) } else { clusters.snapped(corners, object) }) else {
                    continue;
                };
                // A masked triangle stays if any of a few points on it does.
                let uvs = [[4.0, 1.0, 1.0], [1.0, 4.0, 1.0], [1.0, 1.0, 4.0], [2.0; 3]]
                    .map(|[u, v, w]| [0, 1].map(|set| (u * a.uv[set] + v * b.uv[set] + w * c.uv[set]) / 6.0));
                let colours = uvs.map(|uv| material.colour_at(&scene.images, uv) * a.colour());
                if colours.iter().any(|&colour| material.is_drawn_with(colour)) {
                    let albedo = colours.iter().map(|colour| colour.truncate()).sum::<Vec3>() / 4.0;
                    let emission = uvs.map(|uv| material.emission_at(&scene.images, uv)).iter().sum::<Vec3>() / 4.0;
                    let (object, material) = (object as u32, mesh.material as u32);
                    clusters.kept.push(ProxyTriangle { corners, albedo, emission, object, material });
                }
                while clusters.kept.len() > MAX_TRIANGLES {
                    clusters.coarsen();
                }
            }
        }
        let scale = 100.0 / scene.subject.diagonal();
        let bounds = |ProxyTriangle { corners: [a, b, c], .. }: &ProxyTriangle| {
            Aabb::new((a.min(*b).min(*c) * scale - 1e-4).into(), (a.max(*b).max(*c) * scale + 1e-4).into())
        };
        let (nodes, order) = hierarchy(&clusters.kept.iter().map(bounds).collect::<Vec<_>>(), scale);
        Self {
            nodes,
            triangles: order.iter().map(|&index| clusters.kept[index as usize]).collect(),
            tolerance: scene.subject.diagonal() * if is_small { 2e-4 } else { clusters.cells.recip() },
        }
    }
}

impl Scene {
    /// The nearest surface within reach that `stops` the ray. `direction` is a unit vector.
    pub fn cast(&self, origin: Vec3, direction: Vec3, reach: f32, stops: impl Fn(Surface) -> bool) -> Option<Hit> {
        let inverse = direction.map(|part| part + 1e-20).recip();
        let mut nearest = None::<Hit>;
        let mut index = 0;
        while let Some(node) = self.proxy.nodes.get(index) {
            let reach = nearest.map_or(reach, |hit| hit.distance);
            let (a, b) = ((node.low - origin) * inverse, (node.high - origin) * inverse);
            if a.min(b).max_element().max(0.0) > a.max(b).min_element().min(reach) * 1.00001 {
                index = node.skip as usize;
                continue;
            }
            index += 1;
            for triangle in (node.triangles / 16..node.triangles / 16 + node.triangles % 16).map(|it| it as usize) {
                let ProxyTriangle { corners: [a, b, c], object, material, .. } = self.proxy.triangles[triangle];
                let (normal, swept) = ((b - a).cross(c - a), (origin - a).cross(direction));
                let facing = -direction.dot(normal);
                let [u, v, distance] =
                    [(c - a).dot(swept), (a - b).dot(swept), (origin - a).dot(normal)].map(|it| it / facing);
                let is_nearer = distance > 0.0 && distance < nearest.map_or(reach, |hit| hit.distance);
                if !(is_nearer && u >= -1e-5 && v >= -1e-5 && u + v <= 1.00001) {
                    continue;
                }
                let (material, is_back) = (self.materials.get(material as usize), facing < 0.0);
                let (two_sided, glows) = material.map_or((true, false), |it| (it.two_sided, it.glows()));
                if stops(Surface { object: object as usize, is_back, two_sided, glows }) {
                    let normal = normal.as_dvec3().normalize().as_vec3() * facing.signum();
                    nearest =
                        Some(Hit { distance, position: origin + distance * direction, normal, is_back, triangle });
                }
            }
        }
        nearest
    }

    /// What a camera shows at an offset from its picture's centre, in picture heights with y down.
    pub fn seen_at(&self, camera: &Camera, offset: DVec2, hidden: &[bool]) -> Option<Hit> {
        let cut = camera.near.unwrap_or(0.0) * camera.ray(offset);
        let (origin, direction) = (self.local_from_world(camera.position + cut), camera.ray(offset).normalize());
        let hit = self.cast(origin, direction.as_vec3(), f32::MAX, |surface| surface.is_drawn(hidden))?;
        Some(Hit { distance: hit.distance + cut.length() as f32, ..hit })
    }

    /// The same under these settings, as a point in the world.
    pub fn point_seen_at(&self, settings: &Settings, offset: DVec2) -> Option<DVec3> {
        Some(self.world_from_local(self.seen_at(&Camera::of(settings), offset, &self.hidden(settings))?.position))
    }

    pub fn object_of(&self, hit: &Hit) -> &super::Object {
        &self.objects[self.proxy.triangles[hit.triangle].object as usize]
    }

    pub fn is_on_subject(&self, hit: &Hit) -> bool {
        self.object_of(hit).role == Role::Subject && self.subject.padded(self.proxy.tolerance).contains(hit.position)
    }

    /// The indices of the lamps that give light, from the one that gives the most to what the camera sees.
    pub fn lamps_by_light_in_view(&self, settings: &Settings) -> Vec<usize> {
        /// At each point, only so many of the strongest lamps get a shadow ray, and the rest count for nothing.
        const TESTED_LAMPS: usize = 16;
        let (camera, hidden) = (Camera::of(settings), self.hidden(settings));
        let lamps: Vec<_> = self.lit_lamps(settings).map(|(_, lamp)| lamp).collect();
        let mut totals = vec![0.0; lamps.len()];
        for hit in offsets_over_view().filter_map(|offset| self.seen_at(&camera, offset, &hidden)) {
            let (point, origin) =
                (self.world_from_local(hit.position), hit.position + self.proxy.tolerance * hit.normal);
            let unshadowed = |index: usize| {
                let offset = point - lamps[index].position;
                let cosine = -offset.normalize_or_zero().dot(hit.normal.as_dvec3());
                (cosine.max(0.0) * lamps[index].colour.max_element() * lamps[index].irradiance_at(offset), index)
            };
            let mut lights: Vec<_> = (0..lamps.len()).map(unshadowed).filter(|(light, _)| *light > 0.0).collect();
            lights.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
            for (light, index) in lights.into_iter().take(TESTED_LAMPS) {
                let (toward, distance) = (self.local_from_world(lamps[index].position) - origin).normalize_and_length();
                let blocks = |surface: Surface| !hidden[surface.object] && !surface.glows;
                if self.cast(origin, toward, distance - 3.0 * self.proxy.tolerance, blocks).is_none() {
                    totals[index] += light;
                }
            }
        }
        let mut order: Vec<_> = (0..lamps.len()).collect();
        order.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]).then(lamps[b].power().total_cmp(&lamps[a].power())));
        order
    }

    /// The median distance to what the camera sees of the subject, or else of anything. It goes in steps of √2, so
    /// that what follows it does not swim as the camera moves. None if the camera sees nothing.
    pub fn viewing_distance(&self, settings: &Settings) -> Option<f64> {
        let (camera, hidden) = (Camera::of(settings), self.hidden(settings));
        let hits = offsets_over_view().filter_map(|offset| self.seen_at(&camera, offset, &hidden));
        let (subject, others): (Vec<_>, Vec<_>) = hits.partition(|hit| self.is_on_subject(hit));
        let mut hits = if subject.len() >= 3 || others.is_empty() { subject } else { others };
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let share = f64::from(hits.get(hits.len() / 2)?.distance) / self.subject_size();
        Some(self.subject_size() * ((2.0 * share.log2()).round().max(-20.0) / 2.0).exp2())
    }
}

/// A grid over the picture, as offsets from its centre in picture heights.
pub fn offsets_over_view() -> impl Iterator<Item = DVec2> {
    (0..63).map(|index| dvec2(f64::from(index % 9 - 4), f64::from(index / 9 - 3)) / 7.0)
}
