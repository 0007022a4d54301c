//! Simple shapes, put together into a scene.

use std::f32::consts::{PI, TAU};

use glam::{DVec3, Quat, Vec2, Vec3, vec2, vec3};

use crate::scene::proxy::Proxy;
use crate::scene::{Camera, Material, MeshSet, Opening, PbrParameters, Scene, Sun, Vertex};

#[derive(Default)]
pub struct SceneBuilder {
    /// How many times the facets of round things are halved.
    pub subdivisions: u32,
    meshes: MeshSet,
    materials: Vec<Material>,
    /// Of the shapes that are made from now on, if they are not matte.
    pub pbr: Option<PbrParameters>,
}

impl SceneBuilder {
    pub fn add(&mut self, name: &str, material: Material, vertices: &[Vertex], triangles: &[[u32; 3]]) {
        let material = Material { pbr: self.pbr.clone().unwrap_or(material.pbr), ..material };
        let index = self.materials.iter().position(|known| *known == material).unwrap_or_else(|| {
            self.materials.push(material);
            self.materials.len() - 1
        });
        self.meshes.add(name, index, vertices, triangles);
    }

    /// A parallelogram that reaches `half_u` and `half_v` either way from its centre.
    pub fn panel(&mut self, name: &str, albedo: Vec3, centre: Vec3, half_u: Vec3, half_v: Vec3) {
        let corners = [-half_u - half_v, half_u - half_v, half_u + half_v, half_v - half_u];
        let mut vertices = corners.map(|corner| Vertex::at(centre + corner).with_normal(half_u.cross(half_v)));
        // For a lightmap.
        vertices.iter_mut().zip([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]).for_each(|(vertex, uv)| vertex.uv[1] = uv);
        self.add(name, Material::matte(albedo), &vertices, &[[0, 1, 2], [0, 2, 3]]);
    }

    /// A panel cut into `cells` by `cells` squares, each coloured by its column and row.
    pub fn checker(
        &mut self,
        name: &str,
        albedo: impl Fn(u32, u32) -> Vec3,
        cells: u32,
        [centre, half_u, half_v]: [Vec3; 3],
    ) {
        let (cell_u, cell_v) = (half_u / cells as f32, half_v / cells as f32);
        let offset = |index: u32| (2 * index + 1) as f32 - cells as f32;
        for (column, row) in (0..cells * cells).map(|cell| (cell % cells, cell / cells)) {
            let middle = centre + cell_u * offset(column) + cell_v * offset(row);
            self.panel(name, albedo(column, row), middle, cell_u, cell_v);
        }
    }

    pub fn block(&mut self, name: &str, albedo: Vec3, min: [f32; 3], max: [f32; 3]) {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        self.turned_block(name, albedo, min.midpoint(max), (max - min) / 2.0, Quat::IDENTITY);
    }

    pub fn turned_block(&mut self, name: &str, albedo: Vec3, centre: Vec3, half: Vec3, turn: Quat) {
        for [middle, half_u, half_v] in faces(centre, half, turn) {
            self.panel(name, albedo, middle, half_u, half_v);
        }
    }

    pub fn ball(&mut self, name: &str, albedo: Vec3, centre: Vec3, radius: f32) {
        let point = |along: f32| radius * vec2((along * PI).sin(), -(along * PI).cos());
        self.lathe(name, albedo, centre, point);
    }

    /// Spins a profile, which gives (radius, height) from 0 to 1, around the upright through `base`.
    pub fn lathe(&mut self, name: &str, albedo: Vec3, base: Vec3, profile: impl Fn(f32) -> Vec2) {
        let (rings, spokes) = (48 << self.subdivisions, 64 << self.subdivisions);
        let mut vertices = Vec::new();
        for along in (0..=rings).map(|ring| ring as f32 / rings as f32) {
            let slope = profile(along + 1e-3) - profile(along - 1e-3);
            for spoke in 0..spokes {
                let turn = Quat::from_rotation_y(TAU * spoke as f32 / spokes as f32);
                let vertex = Vertex::at(base + turn * profile(along).extend(0.0));
                vertices.push(vertex.with_normal(turn * vec3(slope.y, -slope.x, 0.0)));
            }
        }
        let quad = |here: u32| {
            let next = here - here % spokes + (here + 1) % spokes;
            [[here, next, next + spokes], [here, next + spokes, here + spokes]]
        };
        let triangles: Vec<_> = (0..rings * spokes).flat_map(quad).collect();
        self.add(name, Material::matte(albedo), &vertices, &triangles);
    }

    pub fn finish(self, camera: Camera, sun: Sun, focus: DVec3) -> Scene {
        let mut scene = Scene::new(DVec3::ZERO, self.meshes, self.materials, Vec::new());
        scene.opening = Opening { camera, sun, focus, ..Opening::default() };
        Scene { proxy: Proxy::of(&scene), ..scene }
    }
}

/// A box's six faces, each as its centre and two half edges, facing out.
pub fn faces(centre: Vec3, half: Vec3, turn: Quat) -> impl Iterator<Item = [Vec3; 3]> {
    let [x, y, z] = Vec3::AXES.map(|axis| turn * (axis * half));
    let faces = [[x, y, z], [y, z, x], [z, x, y]];
    faces.into_iter().flat_map(move |[out, u, v]| [[centre + out, u, v], [centre - out, v, u]])
}
