//! Drawing functions of direction.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, vec2};
use glam::{Vec2, Vec3};

use crate::app::ui::theme::Themed;
use crate::scene::Lens;

const SECTORS: u32 = 40;

fn encoded(light: Vec3) -> Color32 {
    let [r, g, b] = (light.clamp(Vec3::ZERO, Vec3::ONE).powf(1.0 / 2.2) * 255.0).to_array().map(|part| part as u8);
    Color32::from_rgb(r, g, b)
}

/// `across` is to the right and up, and `toward` is toward the camera.
fn direction(lens: &Lens, across: Vec2, toward: f32) -> Vec3 {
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

/// A polar plot in the picture's plane, which reaches `radius` where the light is 1.
pub fn paint_lobe(painter: &Painter, centre: Pos2, radius: f32, lens: &Lens, light: impl Fn(Vec3) -> Vec3) {
    let (mut mesh, mut outline) = (Mesh::default(), Vec::new());
    mesh.colored_vertex(centre, Color32::from_gray(60));
    for sector in 0..=SECTORS {
        let way = Vec2::from_angle(TAU * sector as f32 / SECTORS as f32);
        let light = light(direction(lens, way, 0.0)).max(Vec3::ZERO);
        let point = centre + radius * light.max_element().min(1.0) * vec2(way.x, -way.y);
        mesh.colored_vertex(point, encoded(light / light.max_element().max(1e-20)));
        outline.push(point);
        if sector > 0 {
            mesh.add_triangle(0, sector, sector + 1);
        }
    }
    painter.circle_stroke(centre, radius, Stroke::new(1.0, painter.palette().line));
    painter.add(mesh);
    painter.add(Shape::line(outline, Stroke::new(1.0, painter.palette().muted)));
}
