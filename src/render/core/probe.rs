//! The one pixel that a probe explains, and the log of a ray's steps.

use glam::{IVec2, Vec2, Vec3};
use strum::VariantArray;

use super::uniforms::INFINITELY_FAR;
use crate::gpu::{Gpu, Resource, gpu_struct};
use crate::settings::Size;
use crate::trace::{Finding, Pixel, Purpose, Slab, Step};

gpu_struct! {
    #[derive(Default)]
    pub struct Probe {
        pub pixel: IVec2,
        pub first_ray: u32,
        pub log_entries_per_ray: u32,
        /// The direction of a ray that is given, and not drawn by the pixel.
        pub direction: Vec3,
    }

    pub struct StepRecord as Step {
        screen: Vec2,
        /// The distance along the ray.
        distance: f32,
        ray_depth: f32,
        /// 0 where there is no surface.
        scene_depth: f32,
        /// Where that surface is taken to end.
        back_depth: f32,
        finding: u32,
        purpose: u32,
        level: u32,
        /// A cone's opacity after this step.
        opacity: f32,
    }
}

impl Probe {
    pub fn of(pixel: Pixel) -> Self {
        Self { pixel: pixel.as_ivec2(), ..Self::default() }
    }

    pub fn bind(&self, gpu: &Gpu) -> (&'static str, Resource) {
        ("probe", gpu.uniform(self).into())
    }
}

impl StepRecord {
    /// None if it is nowhere, since a student's ray may not be a number.
    pub fn interpret(self, picture: Size) -> Option<Step> {
        let is_somewhere = !self.screen.is_nan() && self.distance.is_finite() && self.ray_depth.is_finite();
        let pixel = self.screen.floor().as_ivec2();
        let on_screen = self.ray_depth > 0.0 && Pixel(pixel.x as u32, pixel.y as u32).is_within(picture);
        let back = Some(self.back_depth).filter(|&back| f64::from(back) < INFINITELY_FAR / 2.0);
        let finding = Finding::VARIANTS[self.finding as usize];
        let slab = (self.scene_depth > 0.0).then_some(Slab { front: self.scene_depth, back });
        is_somewhere.then(|| Step {
            pixel,
            screen: self.screen,
            level: if finding == Finding::Voxel { 0 } else { self.level },
            voxel_level: (finding == Finding::Voxel).then_some(self.level),
            opacity: (finding == Finding::Voxel).then_some(self.opacity),
            distance: self.distance,
            ray_depth: self.ray_depth,
            scene_depth: slab.filter(|_| on_screen).map(|slab| slab.front),
            slab,
            finding,
            purpose: Purpose::VARIANTS[self.purpose as usize],
        })
    }
}
