//! The homework's two cube scenes, with its camera and sun.

use glam::{DVec3, Quat, Vec3, dvec3, vec3};

use super::builder::{SceneBuilder, faces};
use crate::scene::{Camera, Scene, Sun};

const GREY: Vec3 = Vec3::splat(0.5);
const FLOOR: [Vec3; 3] = [Vec3::NEG_Y, vec3(0.0, 0.0, 5.0), vec3(5.0, 0.0, 0.0)];
const CAMERA: Camera = Camera::new(dvec3(6.0, 1.0, 0.0), DVec3::ZERO, 75.0);
const SUN: Sun = Sun { direction: dvec3(0.4, -0.9, -0.2), irradiance: DVec3::ONE };

fn checker_colour(column: u32, row: u32) -> Vec3 {
    const COLOURS: [Vec3; 4] =
        [vec3(0.9, 0.14, 0.1), vec3(0.95, 0.7, 0.1), vec3(0.1, 0.68, 0.35), vec3(0.12, 0.35, 0.92)];
    if (column + row).is_multiple_of(2) { COLOURS[(column / 2 + row) as usize % 4] } else { Vec3::splat(0.88) }
}

pub fn cube1() -> Scene {
    let mut builder = SceneBuilder::default();
    builder.checker("the floor", checker_colour, 10, FLOOR);
    builder.block("the cube", GREY, [-1.0; 3], [1.0; 3]);
    builder.finish(CAMERA, SUN, dvec3(1.0, -0.4, 0.4))
}

pub fn cube2() -> Scene {
    let mut builder = SceneBuilder::default();
    let [centre, half_u, half_v] = FLOOR;
    builder.panel("the floor", GREY, centre, half_u, half_v);
    let turn = Quat::from_xyzw(-0.34663, 0.39071, -0.16523, 0.83660).normalize();
    for face in faces(vec3(0.0, 0.718094, 0.0), Vec3::ONE, turn) {
        builder.checker("the cube", checker_colour, 4, face);
    }
    builder.finish(CAMERA, SUN, dvec3(0.8, 0.1, 0.0))
}
