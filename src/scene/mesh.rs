//! Triangles, gathered by material into meshes that each fit one GPU buffer.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::{Bounds, Object, Role, transfer};

/// Keeps both of a mesh's buffers under WebGPU's 256 MiB, and the staging copies small.
const MAX_VERTICES: usize = 1 << 20;
const MAX_TRIANGLES: usize = 1 << 21;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    /// The packed normal, where zero asks for flat shading.
    normal: [i16; 4],
    /// The fourth part is the bitangent's sign.
    tangent: [i16; 4],
    pub uv: [Vec2; 2],
    colour: [u16; 4],
}

impl Vertex {
    pub fn at(position: Vec3) -> Self {
        Self { position, colour: [u16::MAX; 4], ..Self::zeroed() }
    }

    pub fn normal(&self) -> Vec3 {
        Vec4::from(self.normal.map(f32::from)).truncate() / 32767.0
    }

    pub fn colour(&self) -> Vec4 {
        Vec4::from(self.colour.map(f32::from)) / 65535.0
    }

    pub fn with_normal(self, normal: Vec3) -> Self {
        Self { normal: signed_fractions(normal.normalize_or_zero().extend(0.0)), ..self }
    }

    pub fn with_tangent(self, tangent: Vec3, handedness: f32) -> Self {
        Self { tangent: signed_fractions(tangent.normalize_or_zero().extend(handedness)), ..self }
    }

    pub fn with_colour(self, colour: Vec4) -> Self {
        Self { colour: (colour * 65535.0).round().to_array().map(|part| part as u16), ..self }
    }
}

/// A vector along the triangle's normal, as long as its area.
pub fn area_vector(corners: [Vec3; 3]) -> DVec3 {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    0.5 * (b - a).cross(c - a)
}

fn signed_fractions(vector: Vec4) -> [i16; 4] {
    (vector * 32767.0).round().to_array().map(|part| part as i16)
}

#[derive(Default, Deserialize, Serialize)]
pub struct Mesh {
    pub material: usize,
    #[serde(with = "transfer::bytes")]
    pub vertices: Vec<Vertex>,
    /// Counter-clockwise from the front.
    #[serde(with = "transfer::bytes")]
    pub triangles: Vec<[u32; 3]>,
    /// Each object's first triangle, and its index in the scene, in order.
    objects: Vec<(usize, usize)>,
}

impl Mesh {
    pub fn of_object(object: usize, material: usize, vertices: Vec<Vertex>, triangles: Vec<[u32; 3]>) -> Self {
        Self { material, vertices, triangles, objects: vec![(0, object)] }
    }

    #[cfg(test)]
    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|index| self.vertices[index as usize].position)
    }

    /// Each object's index and triangles.
    pub fn objects(&self) -> impl Iterator<Item = (usize, &[[u32; 3]])> + Clone {
        let ends = self.objects.iter().skip(1).map(|(first, _)| *first).chain([self.triangles.len()]);
        self.objects.iter().zip(ends).map(|(&(first, object), end)| (object, &self.triangles[first..end]))
    }

    fn has_room(&self, vertices: usize, triangles: usize) -> bool {
        self.vertices.len() + vertices <= MAX_VERTICES && self.triangles.len() + triangles <= MAX_TRIANGLES
    }
}

#[derive(Default)]
pub struct MeshSet {
    meshes: Vec<Mesh>,
    /// The mesh that each material's next object joins.
    open: HashMap<usize, usize>,
    objects: Vec<Object>,
    by_name: HashMap<String, usize>,
}

impl MeshSet {
    pub fn has_object(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// Adds to the object of this name. Every index must be within `vertices`; unused vertices are dropped.
    pub fn add(&mut self, name: &str, material: usize, vertices: &[Vertex], triangles: &[[u32; 3]]) {
        const UNPLACED: u32 = u32::MAX;
        let corners = triangles.iter().flatten().map(|&index| vertices[index as usize].position);
        let Some(bounds) = Bounds::around(corners) else { return };
        let object = *self.by_name.entry(name.into()).or_insert_with(|| {
            self.objects.push(Object { name: name.into(), bounds, role: Role::Subject });
            self.objects.len() - 1
        });
        self.objects[object].bounds = self.objects[object].bounds.union(bounds);
        // Runs are short enough to fit a mesh even if no vertex is shared.
        let mut placed = vec![UNPLACED; vertices.len()];
        for run in triangles.chunks(MAX_VERTICES / 12) {
            let mesh = self.mesh_with_room(material, vertices.len().min(3 * run.len()), run.len());
            mesh.objects.push((mesh.triangles.len(), object));
            for triangle in run {
                mesh.triangles.push(triangle.map(|index| {
                    let place = &mut placed[index as usize];
                    if *place == UNPLACED {
                        *place = mesh.vertices.len() as u32;
                        mesh.vertices.push(vertices[index as usize]);
                    }
                    *place
                }));
            }
            run.iter().flatten().for_each(|&index| placed[index as usize] = UNPLACED);
        }
    }

    fn mesh_with_room(&mut self, material: usize, vertices: usize, triangles: usize) -> &mut Mesh {
        let open = self.open.get(&material).copied();
        let index = open.filter(|&index| self.meshes[index].has_room(vertices, triangles)).unwrap_or_else(|| {
            self.meshes.push(Mesh { material, ..Mesh::default() });
            self.meshes.len() - 1
        });
        self.open.insert(material, index);
        &mut self.meshes[index]
    }

    pub fn finish(self) -> (Vec<Mesh>, Vec<Object>) {
        (self.meshes, self.objects)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_object_is_split_with_every_triangle_intact() {
        let vertices: Vec<_> = (0..MAX_VERTICES + 99).map(|i| Vertex::at(Vec3::X * i as f32)).collect();
        let triangles: Vec<_> = (0..vertices.len() as u32 - 2).map(|i| [i, i + 2, i + 1]).collect();
        let mut set = MeshSet::default();
        set.add("strip", 0, &vertices, &triangles);
        let (meshes, _) = set.finish();

        assert!(meshes.len() > 1 && meshes.iter().all(|mesh| mesh.has_room(0, 0)));
        let found = meshes.iter().flat_map(|mesh| (0..mesh.triangles.len()).map(|i| mesh.corners(i)));
        assert!(found.map(|corners| corners.map(|corner| corner.x as u32)).eq(triangles));
    }
}
