//! The first scene: sun through a window and a pergola, onto colours that bleed into white.

use glam::{Quat, Vec3, dvec3, vec2, vec3};

use super::builder::SceneBuilder;
use crate::scene::{Camera, Scene, Sun};

const PLASTER: Vec3 = vec3(0.82, 0.80, 0.76);
const TERRACOTTA: Vec3 = vec3(0.80, 0.17, 0.08);
const TEAL: Vec3 = vec3(0.06, 0.50, 0.52);
const OCHRE: Vec3 = vec3(0.88, 0.56, 0.08);
const OAK: Vec3 = vec3(0.50, 0.30, 0.15);
const INDIGO: Vec3 = vec3(0.12, 0.22, 0.66);

pub fn room() -> Scene {
    let mut builder = SceneBuilder::default();
    walls(&mut builder);
    furniture(&mut builder);
    let camera = Camera::new(dvec3(0.55, 1.55, 3.7), dvec3(-0.1, 1.0, -0.8), 50.0);
    let sun = Sun { direction: dvec3(-0.5, -0.76, -0.36), irradiance: dvec3(5.0, 4.75, 4.3) };
    builder.finish(camera, sun, dvec3(-0.3, 0.0, 0.15))
}

fn walls(builder: &mut SceneBuilder) {
    let tile = |column, row| if (column + row) % 2 == 0 { vec3(0.76, 0.73, 0.68) } else { vec3(0.68, 0.65, 0.60) };
    builder.checker("the floor", tile, 8, [vec3(0.0, 0.0, 0.4), Vec3::Z * 2.6, Vec3::X * 2.6]);
    builder.block("the red wall", TERRACOTTA, [-2.6, 0.0, -2.2], [-2.4, 2.8, 3.0]);
    builder.block("the back wall", PLASTER, [-2.4, 0.0, -2.2], [2.6, 2.8, -2.0]);
    builder.block("the ceiling", PLASTER, [-2.6, 2.8, -2.2], [2.6, 3.0, -1.25]);
    for beam in 0..3 {
        let z = -0.3 + 1.2 * beam as f32;
        builder.block("a beam", OAK, [-2.6, 2.8, z], [2.6, 2.96, z + 0.12]);
    }

    // The teal wall stands in four parts around its window.
    let mut part = |min: [f32; 2], max: [f32; 2]| {
        builder.block("the teal wall", TEAL, [2.4, min[0], min[1]], [2.6, max[0], max[1]]);
    };
    part([0.0, -2.0], [2.8, -0.7]);
    part([0.0, 1.5], [2.8, 3.0]);
    part([0.0, -0.7], [0.9, 1.5]);
    part([2.4, -0.7], [2.8, 1.5]);
    builder.block("the window's bar", PLASTER, [2.47, 0.9, 0.37], [2.53, 2.4, 0.43]);
}

fn furniture(builder: &mut SceneBuilder) {
    let turn = Quat::from_rotation_y;
    builder.turned_block("the tall block", PLASTER, vec3(-1.25, 0.75, -0.9), vec3(0.38, 0.75, 0.38), turn(0.6));
    builder.turned_block("the yellow block", OCHRE, vec3(0.15, 0.3, -0.2), Vec3::splat(0.3), turn(-0.45));
    builder.ball("the white ball", PLASTER, vec3(-0.75, 0.34, 0.55), 0.34);
    builder.ball("the blue ball", INDIGO, vec3(0.15, 0.8, -0.2), 0.2);

    builder.block("the bench", OAK, [0.5, 0.52, -1.95], [2.1, 0.6, -1.35]);
    for x in [0.62, 1.9] {
        builder.block("the bench", OAK, [x, 0.0, -1.9], [x + 0.08, 0.52, -1.4]);
    }
    let vase = |along: f32| vec2(0.12 + 0.085 * (along * 5.4 - 0.2).sin(), 0.62 * along);
    builder.lathe("the vase", PLASTER, vec3(1.0, 0.6, -1.62), vase);
}
