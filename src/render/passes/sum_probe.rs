use encase::{ShaderSize, ShaderType};
use glam::{Vec2, Vec3};
use strum::EnumCount;

use super::probe::Probe;
use crate::gpu::{Commands, Gpu, Kernel, Readback, Resource, decode};
use crate::trace::{Pixel, PixelSum, Term};

const POINTS: usize = 192;

#[derive(ShaderType)]
struct Finish {
    roughness: f32,
    metalness: f32,
    occlusion: f32,
    coat: f32,
    coat_roughness: f32,
    emission: Vec3,
    material: u32,
}

#[derive(ShaderType)]
struct SumRecord {
    terms: [Vec3; Term::COUNT],
    finish: Finish,
    depth: f32,
    fog_factor: f32,
    eye_angle: f32,
    brdf: [Vec3; POINTS],
    fog: [Vec2; POINTS],
}

pub struct SumProbePass(Kernel);

impl SumProbePass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(pass_shader!(gpu, "sum_probe").kernel(gpu, "main", &[]))
    }

    /// None over the background.
    pub fn run(&self, mut commands: Commands, pixel: Pixel) -> Readback<Option<PixelSum>> {
        let (sum, probe) =
            (commands.gpu.storage("sum", SumRecord::SHADER_SIZE.get()), commands.gpu.uniform(&Probe::of(pixel)));
        commands.dispatch(&self.0, [1, 1], &[("probe", Resource::Buffer(probe)), ("sum", (&sum).into())]);
        Readback::of_buffers(commands, &[&sum], |bytes| {
            let SumRecord { terms, finish, depth, fog_factor, eye_angle, brdf, fog } = decode(bytes);
            let Finish { material, roughness, metalness, .. } = finish;
            (depth > 0.0).then(|| PixelSum {
                terms,
                material,
                roughness,
                metalness,
                depth,
                fog_factor,
                eye_angle,
                brdf: brdf.into(),
                fog: fog.into(),
            })
        })
    }
}
