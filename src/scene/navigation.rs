//! Flying and walking through a scene.

use glam::{DVec3, Vec3};

use super::{Camera, Scene};
use crate::settings::Settings;

impl Scene {
    /// Moves the camera by steps to its right, straight up, and ahead.
    pub fn fly(settings: &Settings, steps: DVec3) -> Camera {
        let camera = Camera::of(settings);
        let lens = camera.lens();
        camera.shifted(lens.right * steps.x + DVec3::Y * steps.y + lens.forward * steps.z)
    }

    /// The same, but level. The camera slides along walls, and keeps its height over stairs and slopes.
    pub fn walk(&self, settings: &Settings, steps: DVec3) -> Camera {
        let (camera, hidden) = (Camera::of(settings), self.hidden(settings));
        let cast = |from: Vec3, way: Vec3, reach: f32| self.cast(from, way, reach, |surface| !hidden[surface.object]);
        let height_at = |eye: Vec3| Some(cast(eye, Vec3::NEG_Y, f32::MAX)?.distance);
        let (eye, right) = (self.local_from_world(camera.position), camera.level_lens().right);
        let mut step = (right * steps.x + DVec3::Y.cross(right) * steps.z).as_vec3();
        let clearance = 0.2 * height_at(eye).unwrap_or(0.0).min(0.1 * self.subject.diagonal());
        // In a corner, the slide along one wall meets the other.
        for slides in [true, false] {
            let wall = step.try_normalize().and_then(|way| cast(eye, way, step.length() + clearance));
            if let Some(across) = wall.and_then(|wall| wall.normal.with_y(0.0).try_normalize()) {
                step = if slides { step.reject_from_normalized(across) } else { Vec3::ZERO };
            }
        }
        let rise = height_at(eye).zip(height_at(eye + step)).map(|(before, after)| (before, before - after));
        // Anything higher is furniture or a drop, and no stair.
        step.y = rise.filter(|(height, rise)| rise.abs() < 0.3 * height).map_or(0.0, |(_, rise)| rise);
        camera.shifted(step.as_dvec3() + DVec3::Y * steps.y)
    }
}

#[cfg(test)]
mod tests {
    use glam::{dvec3, vec3};

    use super::*;
    use crate::scene::builtin::builder::SceneBuilder;
    use crate::testing::staged;

    #[test]
    fn a_walker_climbs_a_stair_and_slides_along_a_wall_that_a_flyer_passes_through() {
        let mut builder = SceneBuilder::default();
        builder.panel("floor", Vec3::ONE, Vec3::ZERO, Vec3::Z * 9.0, Vec3::X * 9.0);
        builder.block("stair", Vec3::ONE, [-9.0, 0.0, -5.0], [9.0, 0.2, -2.0]);
        builder.panel("wall", Vec3::ONE, vec3(0.0, 2.0, -5.0), Vec3::X * 9.0, Vec3::Y * 2.0);
        let scene = staged(builder, [0.0, 1.5, 0.0], [0.3, 1.0, -1.0], [0.0, -1.0, 0.0]);
        let mut settings = scene.own_settings();
        assert!(Scene::fly(&settings, dvec3(0.0, 0.0, 8.0)).position.z < -6.0);
        for _ in 0..80 {
            scene.walk(&settings, dvec3(0.0, 0.0, 0.1)).write(&mut settings).unwrap();
        }
        let DVec3 { x, y, z } = settings.camera_position;
        assert!(x > 2.0 && (y - 1.7).abs() < 1e-3 && (-5.0..-4.5).contains(&z), "{x} {y} {z}");
    }
}
