//! The WGSL that every pass may call. A shader is its own text followed by what it uses of this library.

use std::sync::LazyLock;

use super::legend::{self, Encoding};
use super::passes::{moments::MOST_CELLS, sun_truth::SHADOW_RAYS};
use super::views::CHART_TILE;
use crate::gpu::{Gpu, Library, Shader, constants};
use crate::scene::Wrap;
use crate::settings::{
    Baked, Denoiser, Fog, MarchMethod, Miss, Model, Occlusion, Sampling, Sequence, ShadowFilter, SpecularFit,
    TOP_PYRAMID_LEVEL, ToneMap,
};
use crate::trace::{Fate, Finding, Outcome, Purpose, ShadowVerdict, Verdict};

macro_rules! files {
($($name:literal),+) => { &[$((concat!("shaders/", $name, ".wgsl"), include_str!(concat!("../../shaders/", $name, ".wgsl")))),+] };
}

/// Each file's path and text.
pub const FILES: &[(&str, &str)] = files![
    "lib/frame",
    "lib/spaces",
    "lib/material",
    "lib/gbuffer",
    "lib/shadow",
    "lib/soft_shadow",
    "lib/brdf",
    "lib/surface",
    "lib/microfacets",
    "lib/glossy",
    "lib/harmonics",
    "lib/baked",
    "lib/sum",
    "lib/charts",
    "lib/environment",
    "lib/random",
    "lib/sampling",
    "lib/trace_log",
    "lib/ray_log",
    "lib/gather",
    "lib/slice",
    "lib/estimate",
    "lib/pyramid",
    "lib/bvh",
    "lib/verdict",
    "lib/tally",
    "march/ray",
    "march/screen_ray",
    "march/dda",
    "march/hiz",
    "march/raytraced",
    "march/linear"
];

pub fn compile(gpu: &Gpu, label: &str, pass: &str) -> Shader {
    Shader::new(gpu, label, &with_library(pass))
}

pub fn with_library(pass: &str) -> String {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::new(&source()));
    LIBRARY.link(pass)
}

fn source() -> String {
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
        constants::<Miss>("MISS"),
        constants::<Denoiser>("DENOISER"),
        constants::<Model>("MODEL"),
        constants::<SpecularFit>("SPECULAR_FIT"),
        constants::<Occlusion>("OCCLUSION"),
        constants::<Baked>("BAKED"),
        constants::<Fog>("FOG"),
        constants::<ToneMap>("TONE_MAP"),
        format!("const CHART_TILE = vec2i({}, {});", CHART_TILE.width, CHART_TILE.height),
        constants::<Fate>("FATE"),
        constants::<Verdict>("VERDICT"),
        constants::<ShadowVerdict>("SHADOW_VERDICT"),
        legend::wgsl(),
        format!("const TOP_LEVEL = {TOP_PYRAMID_LEVEL}u;"),
        format!("const SHADOW_RAYS = {SHADOW_RAYS}u;\nconst MOST_MOMENT_CELLS = {MOST_CELLS}.0;"),
    ];
    FILES.iter().map(|(_, text)| *text).chain(enums.iter().map(String::as_str)).collect::<Vec<_>>().join("\n")
}
