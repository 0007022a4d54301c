//! A box in the manner of the Cornell box (Goral et al. 1984), lit by one panel in its ceiling.

use glam::{DVec3, Quat, Vec3, dvec2, dvec3, vec3};

use super::builder::SceneBuilder;
use super::with_further;
use crate::scene::{Camera, Lamp, Scene, Sun};
use crate::settings::{Key, LampKind};

const WHITE: Vec3 = Vec3::splat(0.76);

pub fn cornell() -> Scene {
    let mut builder = SceneBuilder::default();
    builder.panel("the floor", WHITE, Vec3::ZERO, Vec3::Z, Vec3::X);
    builder.panel("the ceiling", WHITE, Vec3::Y * 2.0, Vec3::X, Vec3::Z);
    builder.panel("the back wall", WHITE, Vec3::Y - Vec3::Z, Vec3::X, Vec3::Y);
    builder.panel("the red wall", vec3(0.72, 0.09, 0.06), Vec3::Y - Vec3::X, Vec3::Y, Vec3::Z);
    builder.panel("the green wall", vec3(0.1, 0.55, 0.3), Vec3::Y + Vec3::X, Vec3::Z, Vec3::Y);
    let turn = Quat::from_rotation_y;
    builder.turned_block("the tall block", WHITE, vec3(-0.36, 0.58, -0.32), vec3(0.29, 0.58, 0.29), turn(0.35));
    builder.turned_block("the short block", WHITE, vec3(0.38, 0.28, 0.3), Vec3::splat(0.28), turn(-0.3));
    let camera = Camera::new(dvec3(0.0, 1.0, 3.75), DVec3::Y, 40.0);
    // The sun is off, but shines in at the open side for a student's shader.
    let sun = Sun { direction: dvec3(0.35, -0.45, -0.82), irradiance: DVec3::splat(Sun::DAYLIGHT) };
    let mut scene = builder.finish(camera, sun, dvec3(-0.82, 0.0, 0.05));
    scene.lamps.push(Lamp {
        position: dvec3(0.0, 1.995, 0.0),
        colour: dvec3(1.0, 0.9, 0.75),
        intensity: 15.0,
        outline: Lamp::new(LampKind::Area).outline.iter().map(|corner| corner * dvec2(0.66, 0.56)).collect(),
        ..Lamp::new(LampKind::Area)
    });
    with_further(scene, &[(Key::LightRadiance, 0.into())])
}
