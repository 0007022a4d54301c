//! Screen-space ambient occlusion (Mittring 2007) and directional occlusion (Ritschel et al. 2009).
//! `occlusion.method` turns one on. Each tests 48 points around every pixel, once for each picture.

mod views;

use glam::Vec4;

use crate::gpu::{Commands, gpu_struct};
use crate::render::inputs::FrameInputs;
use crate::render::technique::Technique;
use crate::settings::{BuiltInEnvironment, EnvironmentSource, Occlusion, Settings};

pub const TECHNIQUE: Technique = Technique {
    views: views::VIEWS,
    declare: |declarations| _ = declarations.structure::<OcclusionUniform>(),
    automatic_length: |key, inputs| (key == "occlusion.radius").then(|| automatic_radius(inputs)),
    warm_up: |settings| {
        let environment_map = EnvironmentSource::BuiltIn(BuiltInEnvironment::White);
        let lit = Settings { environment_map, ..settings.clone() };
        [Occlusion::Ssao, Occlusion::Ssdo].map(|occlusion_method| Settings { occlusion_method, ..lit.clone() }).into()
    },
};

gpu_struct! {
    struct OcclusionUniform as Occlusion {
        unchanging: Vec4,
        radius: f32,
    }
}

pub fn is_chosen(settings: &Settings) -> bool {
    settings.occlusion_method != Occlusion::None
}

pub fn find_occlusion(commands: &mut Commands, inputs: &FrameInputs) {
    let (gpu, settings) = (commands.gpu, &inputs.settings);
    let radius = settings.occlusion_radius.or(automatic_radius(inputs)) as f32;
    let own = [("occlusion", gpu.uniform(&OcclusionUniform { unchanging: Vec4::ZERO, radius }).into())];
    let kernel =
        gpu.kernel("techniques/ssao/occlusion_pass", "main", &[("OCCLUSION", settings.occlusion_method as u32)]);
    let occlusion = commands.fill(&kernel, inputs.size, "occlusion_out", &own);
    commands.output("occlusion_texture", occlusion);
}

fn automatic_radius(inputs: &FrameInputs) -> f64 {
    inputs.size_in_sight() / 12.0
}
