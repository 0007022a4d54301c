//! The WGSL that every pass may call. A shader is its own text followed by this library.

use super::views::Encoding;
use crate::gpu::{Gpu, Shader, constants};
use crate::settings::{Sampling, Sequence, ShadowFilter};
use crate::trace::{Finding, Outcome, Purpose};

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
    include_str!("../../shaders/march/ray.wgsl"),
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
    ];
    Shader::new(gpu, label, &[pass, &FILES.concat(), &enums.concat()].concat())
}
