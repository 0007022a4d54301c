//! The WGSL that every pass may call. A shader is its own text followed by this library.

use super::legend::{self, Encoding};
use crate::gpu::{Gpu, Shader, constants};
use crate::scene::Wrap;
use crate::settings::{MarchMethod, Sampling, Sequence, ShadowFilter, TOP_PYRAMID_LEVEL};
use crate::trace::{Fate, Finding, Outcome, Purpose, Verdict};

const FILES: &[&str] = &[
    include_str!("../../shaders/lib/frame.wgsl"),
    include_str!("../../shaders/lib/spaces.wgsl"),
    include_str!("../../shaders/lib/material.wgsl"),
    include_str!("../../shaders/lib/gbuffer.wgsl"),
    include_str!("../../shaders/lib/shadow.wgsl"),
    include_str!("../../shaders/lib/brdf.wgsl"),
    include_str!("../../shaders/lib/random.wgsl"),
    include_str!("../../shaders/lib/sampling.wgsl"),
    include_str!("../../shaders/lib/trace_log.wgsl"),
    include_str!("../../shaders/lib/gather.wgsl"),
    include_str!("../../shaders/lib/slice.wgsl"),
    include_str!("../../shaders/lib/pyramid.wgsl"),
    include_str!("../../shaders/lib/bvh.wgsl"),
    include_str!("../../shaders/lib/verdict.wgsl"),
    include_str!("../../shaders/lib/tally.wgsl"),
    include_str!("../../shaders/march/ray.wgsl"),
    include_str!("../../shaders/march/screen_ray.wgsl"),
    include_str!("../../shaders/march/dda.wgsl"),
    include_str!("../../shaders/march/hiz.wgsl"),
    include_str!("../../shaders/march/raytraced.wgsl"),
    include_str!("../../shaders/march/linear.wgsl"),
];

/// The pass comes first, so that an error in it has the line number of its own file.
pub fn compile(gpu: &Gpu, label: &str, pass: &str) -> Shader {
    let enums = [
        constants::<Sampling>("SAMPLING"),
        constants::<Sequence>("SEQUENCE"),
        constants::<ShadowFilter>("SHADOW_FILTER"),
        constants::<Outcome>("OUTCOME"),
        constants::<Finding>("FINDING"),
        constants::<Purpose>("PURPOSE"),
        constants::<Encoding>("ENCODING"),
        constants::<MarchMethod>("METHOD"),
        constants::<Wrap>("WRAP"),
        constants::<Fate>("FATE"),
        constants::<Verdict>("VERDICT"),
        legend::wgsl(),
        format!("const TOP_LEVEL = {TOP_PYRAMID_LEVEL}u;"),
    ];
    Shader::new(gpu, label, &[pass, &FILES.concat(), &enums.concat()].concat())
}
