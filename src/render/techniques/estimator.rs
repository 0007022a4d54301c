//! Which shader gives a pixel's samples of the bounce, when that is not the march alone.

use crate::gpu::{Gpu, Kernel};
use crate::settings::{BounceTechnique, Miss, Settings};

pub const MODULE: &str = "techniques/estimator_passes";

/// The WGSL function from a pixel and a sample's number to that sample.
fn sampler(settings: &Settings) -> Option<&'static str> {
    match (settings.technique(), settings.miss()) {
        (BounceTechnique::Rsm, _) => Some("rsm::gather::gather_rsm"),
        (BounceTechnique::Lpv, _) => Some("lpv::volume::gather_lpv"),
        (BounceTechnique::Voxels, _) => Some("voxels::cone::gather_cone"),
        (_, Miss::Voxels) => Some("hybrid::hybrid::gather_with_voxels"),
        (_, Miss::Raytraced) => Some("hybrid::hybrid::gather_with_triangles"),
        (BounceTechnique::Screen, Miss::Black | Miss::Environment) => None,
    }
}

pub fn variant(settings: &Settings) -> Option<String> {
    let function = sampler(settings)?;
    Some(format!(
        "fn sample_bounce(pixel: vec2i, number: u32) -> package::generated::GatheredRay {{
             return package::techniques::{function}(pixel, number);
         }}"
    ))
}

pub fn overrides(settings: &Settings) -> [(&'static str, u32); 3] {
    let method = if settings.is_hybrid() { settings.march_method as u32 } else { 0 };
    [("METHOD", method), ("STOPS_BEHIND", 1), ("PLAIN_RAYS", (settings.is_hybrid() && !settings.is_shiny()).into())]
}

/// `gather`, `audit` or `record_ray`.
pub fn kernel(gpu: &Gpu, settings: &Settings, entry: &'static str) -> Option<Kernel> {
    let recording = [("RECORDING", (entry == "record_ray").into())];
    Some(gpu.shader(MODULE, &variant(settings)?).kernel(entry, &[&overrides(settings)[..], &recording].concat()))
}
