//! Small scenes that each isolate one property of light or of a screen-space march.

use glam::{Vec3, dvec3, vec3};

use super::builder::SceneBuilder;
use super::with_further;
use crate::scene::{Camera, PbrParameters, Scene, Sun};
use crate::settings::Key;

const WHITE: Vec3 = Vec3::splat(0.8);
const RED: Vec3 = vec3(0.8, 0.14, 0.08);
const BLUE: Vec3 = vec3(0.1, 0.35, 0.8);

/// The camera sees every surface, so a good march finds all of the bounce.
pub fn corner() -> Scene {
    let mut builder = SceneBuilder::default();
    let wall_height = Vec3::Y * 0.8;
    builder.panel("the floor", WHITE, Vec3::ZERO, Vec3::Z, Vec3::X);
    builder.panel("the red wall", RED, wall_height - Vec3::X, wall_height, Vec3::Z);
    builder.panel("the blue wall", BLUE, wall_height - Vec3::Z, Vec3::X, wall_height);
    let camera = Camera::new(dvec3(2.9, 2.1, 2.9), dvec3(0.0, 0.5, 0.0), 42.0);
    let sun = Sun { direction: dvec3(-0.62, -0.6, -0.5), irradiance: dvec3(3.5, 3.5, 3.5) };
    builder.finish(camera, sun, dvec3(-0.65, 0.0, 0.1))
}

/// Thin bars, which a march steps over, or hits when it only passes behind them.
pub fn railing() -> Scene {
    let mut builder = SceneBuilder::default();
    builder.panel("the floor", WHITE, Vec3::ZERO, Vec3::Z * 2.6, Vec3::X * 3.0);
    builder.block("the wall", BLUE, [-3.0, 0.0, -1.8], [3.0, 2.1, -1.6]);
    builder.block("the railing", RED, [-1.75, 1.1, -0.04], [1.75, 1.17, 0.04]);
    builder.block("the railing", RED, [-1.75, 0.12, -0.025], [1.75, 0.16, 0.025]);
    for bar in -7..=7_i32 {
        let (x, half) = (bar as f32 * 0.24, if bar.abs() == 7 { 0.038 } else { 0.02 });
        builder.block("the railing", RED, [x - half, 0.0, -half], [x + half, 1.1, half]);
    }
    builder.ball("the ball", vec3(0.88, 0.6, 0.1), vec3(0.8, 0.35, -0.85), 0.35);
    let camera = Camera::new(dvec3(1.4, 1.6, 3.3), dvec3(0.0, 0.6, -0.3), 48.0);
    let sun = Sun { direction: dvec3(0.42, -0.68, -0.6), irradiance: dvec3(3.5, 3.4, 3.2) };
    builder.finish(camera, sun, dvec3(-0.4, 1.25, -1.6))
}

/// Convex, alone and perfectly white: every ray escapes, and no light is absorbed.
pub fn ball() -> Scene {
    let mut builder = SceneBuilder::default();
    // It fills the picture, where coarse facets would notch the edge of its shadow.
    builder.subdivisions = 2;
    builder.ball("the ball", Vec3::ONE, Vec3::ZERO, 1.0);
    let camera = Camera::new(dvec3(0.0, 0.0, 4.5), dvec3(0.0, 0.0, 0.0), 36.0);
    let sun = Sun { direction: dvec3(0.5, -0.6, -0.62), irradiance: dvec3(3.0, 3.0, 3.0) };
    builder.finish(camera, sun, dvec3(0.3, 0.3, 0.9))
}

/// A shadow that softens along its length, one that touches its caster, and two blockers one above the other.
pub fn pole() -> Scene {
    const BLOCKS_MATERIAL: u32 = 2;
    let mut builder = SceneBuilder::default();
    builder.panel("the floor", WHITE, Vec3::ZERO, Vec3::Z * 3.0, Vec3::X * 4.0);
    builder.block("the pole", RED, [-2.5, 0.0, -1.3], [-2.34, 3.6, -1.14]);
    builder.block("the block", vec3(0.88, 0.6, 0.1), [-2.2, 0.0, 0.8], [-1.5, 0.7, 1.5]);
    builder.block("the table", BLUE, [0.0, 0.9, -1.5], [2.0, 0.94, 0.1]);
    for [x, z] in [[0.0, -1.5], [1.95, -1.5], [0.0, 0.05], [1.95, 0.05]] {
        builder.block("the table", BLUE, [x, 0.0, z], [x + 0.05, 0.9, z + 0.05]);
    }
    builder.block("the sign", RED, [-0.75, 2.9, -2.45], [0.05, 2.94, -1.75]);
    builder.block("the sign", RED, [-0.75, 0.0, -2.45], [-0.7, 2.9, -2.4]);
    let camera = Camera::new(dvec3(1.2, 4.2, 7.6), dvec3(-0.1, 1.0, -0.2), 42.0);
    let sun = Sun { direction: dvec3(0.55, -0.8, 0.55), irradiance: dvec3(4.0, 3.9, 3.7) };
    with_further(builder.finish(camera, sun, dvec3(-1.2, 0.0, 1.35)), &[(Key::MovableMaterial, BLOCKS_MATERIAL.into())])
}

/// Roughness grows from left to right. The rows are plastic, half metal and metal, over a polished floor with a lamp.
pub fn spheres() -> Scene {
    let mut builder = SceneBuilder::default();
    for (column, row) in (0..21_u8).map(|ball| (f32::from(ball % 7), f32::from(ball / 7))) {
        builder.pbr = Some(PbrParameters { roughness: column / 6.0, metalness: row / 2.0, ..PbrParameters::default() });
        builder.ball("a ball", vec3(0.9, 0.42, 0.2), vec3(column - 3.0, 0.42 + row, 0.0), 0.42);
    }
    builder.pbr = Some(PbrParameters { roughness: 0.15, ..PbrParameters::default() });
    builder.panel("the floor", Vec3::splat(0.12), Vec3::Z * 2.0, Vec3::Z * 4.5, Vec3::X * 6.0);
    builder.pbr = Some(PbrParameters { roughness: 1.0, emission: vec3(0.6, 2.5, 4.0), ..PbrParameters::default() });
    builder.block("the lamp", Vec3::ZERO, [3.6, 0.0, 0.2], [3.75, 1.1, 0.9]);

    let camera = Camera::new(dvec3(0.1, 2.2, 10.5), dvec3(0.1, 0.9, 0.0), 36.0);
    let sun = Sun { direction: dvec3(0.4, -0.6, -0.7), irradiance: dvec3(2.5, 2.4, 2.2) };
    let further = [(Key::ShadingModel, "cook-torrance".into()), (Key::EnvironmentMap, "sky".into())];
    with_further(builder.finish(camera, sun, dvec3(-1.0, 0.0, 0.9)), &further)
}

/// White metal balls, rougher from left to right, under an even white light. One that lost no light would vanish.
pub fn furnace() -> Scene {
    let mut builder = SceneBuilder::default();
    for ball in (0..5_u8).map(f32::from) {
        builder.pbr = Some(PbrParameters { roughness: (ball + 1.0) / 5.0, metalness: 1.0, ..PbrParameters::default() });
        builder.ball("a ball", Vec3::ONE, vec3(ball - 2.0, 0.0, 0.0), 0.44);
    }
    let camera = Camera::new(dvec3(0.0, 0.0, 14.0), dvec3(0.0, 0.0, 0.0), 18.0);
    let sun = Sun { direction: dvec3(0.4, -0.6, -0.7), irradiance: dvec3(0.0, 0.0, 0.0) };
    let further = [
        (Key::ShadingModel, "cook-torrance".into()),
        (Key::EnvironmentMap, "white".into()),
        // The test is of the BRDF alone, so the balls must not shade each other.
        (Key::EnvironmentOcclusion, false.into()),
        (Key::PassesIndirect, false.into()),
        (Key::PictureExposure, (-1.0).into()),
    ];
    with_further(builder.finish(camera, sun, dvec3(1.85, 0.1, 0.4)), &further)
}
