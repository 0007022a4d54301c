//! Drawing functions of direction.

use std::f32::consts::TAU;

use egui::Mesh;
use glam::{Vec2, Vec3};

use crate::app::prelude::*;
use crate::scene::Lens;

pub const SECTORS: u32 = 40;

pub fn encoded(light: Vec3) -> Color32 {
    let [r, g, b] = (light.clamp(Vec3::ZERO, Vec3::ONE).powf(1.0 / 2.2) * 255.0).to_array().map(|part| part as u8);
    Color32::from_rgb(r, g, b)
}

/// `across` is to the right and up, and `toward` is toward the camera.
pub fn direction(lens: &Lens, across: Vec2, toward: f32) -> Vec3 {
    lens.right.as_vec3() * across.x + lens.up.as_vec3() * across.y - lens.forward.as_vec3() * toward
}

/// A whole sphere as a disc with equal areas. Its middle points at the camera, its top is up, and its rim points away.
pub fn paint_sphere(painter: &Painter, centre: Pos2, radius: f32, lens: &Lens, light: impl Fn(Vec3) -> Vec3) {
    const RINGS: u32 = 14;
    let mut mesh = Mesh::default();
    for (ring, sector) in (0..=RINGS).flat_map(|ring| (0..=SECTORS).map(move |sector| (ring, sector))) {
        let place = Vec2::from_angle(TAU * sector as f32 / SECTORS as f32) * ring as f32 / RINGS as f32;
        let squared = place.length_squared().min(1.0);
        let way = direction(lens, 2.0 * place * (1.0 - squared).sqrt(), 1.0 - 2.0 * squared);
        let index = mesh.vertices.len() as u32;
        mesh.colored_vertex(centre + radius * vec2(place.x, -place.y), encoded(light(way)));
        if ring > 0 && sector > 0 {
            mesh.add_triangle(index, index - 1, index - SECTORS - 2);
            mesh.add_triangle(index, index - SECTORS - 2, index - SECTORS - 1);
        }
    }
    painter.add(mesh);
    painter.circle_stroke(centre, radius, Stroke::new(1.0, painter.palette().muted));
}
