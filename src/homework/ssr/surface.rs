//! What right shading needs to know of the surface under a pixel. `shaders/homework/surface.wgsl` fills it in.

use glam::{Vec2, Vec3};

use crate::gpu::gpu_struct;

gpu_struct! {
    #[derive(Clone, Copy, Debug)]
    pub struct SurfaceSample {
        pub albedo: Vec3,
        pub visibility: f32,
        pub normal: Vec3,
        pub sun_cosine: f32,
        pub position: Vec3,
        /// As the student's shader has it, with v running upward.
        pub uv: Vec2,
    }
}
