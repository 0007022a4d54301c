//! MikkTSpace tangents, for a normal map that comes without any.

use std::collections::HashMap;

use anyhow::Result;
use bevy_mikktspace::TangentSpace;
use glam::{Vec3, Vec4};

use super::Import;
use super::geometry::Geometry;
use crate::scene::Texture;

/// The algorithm takes hundreds of bytes a triangle, so a large mesh goes through it in runs.
const RUN: usize = 1 << 17;

/// A mesh in which each vertex has one tangent: those where tangents disagree are split.
pub struct Split {
    /// Each vertex's original and its tangent.
    pub vertices: Vec<(u32, Vec4)>,
    pub triangles: Vec<[u32; 3]>,
}

pub fn generate(import: &Import, geometry: &Geometry, normal_map: Texture) -> Result<Split> {
    import.budget.spend(geometry.triangles.len(), 3 * size_of::<Vec4>())?;
    let mut split = Split { vertices: Vec::new(), triangles: Vec::new() };
    for triangles in geometry.triangles.chunks(RUN) {
        import.progress.report("Working out tangents", import.progress.latest().1)?;
        let mut run = Run { geometry, normal_map, triangles, tangents: vec![[Vec4::ZERO; 3]; triangles.len()] };
        // Where it fails, tangents stay zero, which the shader takes as no normal map.
        bevy_mikktspace::generate_tangents(&mut run).ok();
        let mut known = HashMap::new();
        for (triangle, tangents) in triangles.iter().zip(run.tangents) {
            split.triangles.push([0, 1, 2].map(|corner| {
                let (original, tangent) = (triangle[corner], tangents[corner]);
                *known.entry((original, tangent.to_array().map(f32::to_bits))).or_insert_with(|| {
                    split.vertices.push((original, tangent));
                    split.vertices.len() as u32 - 1
                })
            }));
        }
    }
    Ok(split)
}

struct Run<'a> {
    geometry: &'a Geometry,
    normal_map: Texture,
    triangles: &'a [[u32; 3]],
    tangents: Vec<[Vec4; 3]>,
}

impl Run<'_> {
    fn corner(&self, face: usize, corner: usize) -> Vec3 {
        // The algorithm's sorting needs ordinary numbers; such a triangle is dropped later.
        let position = self.geometry.positions[self.triangles[face][corner] as usize];
        if position.abs().cmplt(Vec3::splat(1e18)).all() { position } else { Vec3::ZERO }
    }
}

impl bevy_mikktspace::Geometry for Run<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.corner(face, corner).into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        let flat = || (self.corner(face, 1) - self.corner(face, 0)).cross(self.corner(face, 2) - self.corner(face, 0));
        let given = self.geometry.normals.get(self.triangles[face][corner] as usize).copied();
        given.unwrap_or_else(flat).normalize_or(Vec3::Y).into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        // glTF's v runs down the image, and a normal map's green points up it.
        let uv = self.normal_map.place(self.geometry.uv(self.triangles[face][corner] as usize));
        if uv.is_finite() { [uv.x, 1.0 - uv.y] } else { [0.0; 2] }
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        self.tangents[face][corner] = space.map_or(Vec4::ZERO, |space| space.tangent_encoded().into());
    }
}
