//! `frame`: the one uniform buffer that every pass may read. Each part is declared in its own folder.

use glam::Vec4;

use super::composite::PlanUniform;
use super::core::uniforms::{CameraUniform, MistakesUniform, RaysUniform, ShadingUniform};
use super::inputs::FrameInputs;
use super::lights::environment::EnvironmentUniform;
use super::lights::lamps::LampsUniform;
use super::lights::light_maps::LightMapsUniform;
use super::lights::sdf::SdfUniform;
use super::lights::sun::SunUniform;
use super::materials::disney::DisneyUniform;
use super::techniques::baked::BakedUniform;
use super::techniques::denoise::DenoiseUniform;
use super::techniques::fog::FogUniform;
use super::techniques::lpv::LpvUniform;
use super::techniques::particles::ParticlesUniform;
use super::techniques::prt::TransferUniform;
use super::techniques::rsm::RsmUniform;
use super::techniques::ssgi::MarchUniform;
use super::techniques::toon::ToonUniform;
use super::techniques::voxels::VoxelsUniform;
use crate::gpu::uniform;

macro_rules! frame {
    ($($field:ident: $part:ty,)+) => {
        uniform! {
            Frame (inputs: &FrameInputs) {} {
                /// Software Vulkan (Mesa 22) compiles a shader again, and leaks the old one, when a buffer's first
                /// word changes.
                unchanging: Vec4 = Vec4::ZERO,
                $(#[shader(align(16))] $field: $part = <$part>::new(inputs),)+
            }
        }
    };
}

// They share one buffer, because that driver overruns a table in a shader with more than three.
frame! {
    camera: CameraUniform,
    shading: ShadingUniform,
    rays: RaysUniform,
    mistakes: MistakesUniform,
    sun: SunUniform,
    lamps: LampsUniform,
    environment: EnvironmentUniform,
    march: MarchUniform,
    light_maps: LightMapsUniform,
    rsm: RsmUniform,
    lpv: LpvUniform,
    voxels: VoxelsUniform,
    transfer: TransferUniform,
    denoise: DenoiseUniform,
    baked: BakedUniform,
    fog: FogUniform,
    sdf: SdfUniform,
    disney: DisneyUniform,
    toon: ToonUniform,
    particles: ParticlesUniform,
    plan: PlanUniform,
}
