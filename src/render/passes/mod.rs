//! A file a pass, named like its entry points' file in `shaders/passes/`.

/// Compiles `shaders/passes/NAME.wgsl` with any extra WGSL.
macro_rules! pass_shader {
    ($gpu:expr, $name:literal $(, $extra:expr)?) => {
        $crate::render::library::compile(
            $gpu,
            concat!("shaders/passes/", $name, ".wgsl"),
            &[include_str!(concat!("../../../shaders/passes/", $name, ".wgsl")) $(, $extra)?].concat(),
        )
    };
}

pub mod ambient;
pub mod audit;
pub mod bake;
pub mod denoise;
pub mod direct;
pub mod display;
pub mod examine;
pub mod feedback;
pub mod finish;
pub mod gbuffer;
pub mod indirect;
pub mod moments;
pub mod occlusion;
pub mod outside;
pub mod prefilter;
pub mod probe;
pub mod pyramid;
pub mod reproject;
pub mod resample;
pub mod shadow;
pub mod shadow_probe;
pub mod student;
pub mod sum_probe;
pub mod sun_truth;
pub mod visibility;

use std::sync::LazyLock;

use crate::gpu::Gpu;

/// Every pass's pipelines. They hold nothing of a scene or a picture, so renderers can share them.
pub struct Passes {
    pub shadow: shadow::ShadowPass,
    pub gbuffer: gbuffer::GBufferPass,
    pub visibility: visibility::VisibilityPass,
    pub direct: direct::DirectPass,
    pub pyramid: pyramid::PyramidPass,
    pub indirect: indirect::IndirectPass,
    pub display: display::DisplayPass,
    pub denoise: Later<denoise::DenoisePass>,
    pub reproject: Later<reproject::ReprojectPass>,
    pub feedback: Later<feedback::FeedbackPass>,
    pub second_depth: Later<shadow::SecondDepthPass>,
    pub moments: Later<moments::MomentsPass>,
    pub shadow_probe: Later<shadow_probe::ShadowProbePass>,
    pub sun_truth: Later<sun_truth::SunTruthPass>,
    pub ambient: Later<ambient::AmbientPass>,
    pub bake: Later<bake::BakePass>,
    pub finish: Later<finish::FinishPass>,
    pub occlusion: Later<occlusion::OcclusionPass>,
    pub prefilter: Later<prefilter::PrefilterPass>,
    pub sum_probe: Later<sum_probe::SumProbePass>,
    pub audit: Later<audit::AuditPass>,
    pub probe: Later<probe::ProbePass>,
    pub outside: Later<outside::OutsidePass>,
}

impl Passes {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            shadow: shadow::ShadowPass::new(gpu),
            gbuffer: gbuffer::GBufferPass::new(gpu),
            visibility: visibility::VisibilityPass::new(gpu),
            direct: direct::DirectPass::new(gpu),
            pyramid: pyramid::PyramidPass::new(gpu),
            indirect: indirect::IndirectPass::new(gpu),
            display: display::DisplayPass::new(gpu),
            denoise: later(gpu, denoise::DenoisePass::new),
            reproject: later(gpu, reproject::ReprojectPass::new),
            feedback: later(gpu, feedback::FeedbackPass::new),
            second_depth: later(gpu, shadow::SecondDepthPass::new),
            moments: later(gpu, moments::MomentsPass::new),
            shadow_probe: later(gpu, shadow_probe::ShadowProbePass::new),
            sun_truth: later(gpu, sun_truth::SunTruthPass::new),
            ambient: later(gpu, ambient::AmbientPass::new),
            bake: later(gpu, bake::BakePass::new),
            finish: later(gpu, finish::FinishPass::new),
            occlusion: later(gpu, occlusion::OcclusionPass::new),
            prefilter: later(gpu, prefilter::PrefilterPass::new),
            sum_probe: later(gpu, sum_probe::SumProbePass::new),
            audit: later(gpu, audit::AuditPass::new),
            probe: later(gpu, probe::ProbePass::new),
            outside: later(gpu, outside::OutsidePass::new),
        }
    }
}

/// A pass that the first picture does without, compiled when it is first used.
pub type Later<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

fn later<T: 'static>(gpu: &Gpu, compile: fn(&Gpu) -> T) -> Later<T> {
    let gpu = gpu.clone();
    LazyLock::new(Box::new(move || compile(&gpu)))
}
