//! The WGSL that every pass may call. A shader is its own text followed by what it uses of this library.

use std::sync::LazyLock;

use strum::VariantNames;

use super::legend::{self, Encoding};
use super::passes::{moments::MOST_CELLS, sun_truth::SHADOW_RAYS};
use super::uniforms;
use super::views::CHART_TILE;
use crate::gpu::{Gpu, Library, Shader, constants};
use crate::scene::Wrap;
use crate::settings::{CHOICES, MarchMethod, TOP_PYRAMID_LEVEL};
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
    let records = [
        ("OUTCOME", Outcome::VARIANTS),
        ("FINDING", Finding::VARIANTS),
        ("PURPOSE", Purpose::VARIANTS),
        ("ENCODING", Encoding::VARIANTS),
        ("WRAP", Wrap::VARIANTS),
        ("FATE", Fate::VARIANTS),
        ("VERDICT", Verdict::VARIANTS),
        ("SHADOW_VERDICT", ShadowVerdict::VARIANTS),
    ];
    let enums = CHOICES.iter().chain(&records).map(|(prefix, variants)| constants(prefix, variants));
    let declared_in_rust = [
        uniforms::wgsl(),
        legend::wgsl(),
        march(),
        format!("const CHART_TILE = vec2i({}, {});", CHART_TILE.width, CHART_TILE.height),
        format!("const TOP_LEVEL = {TOP_PYRAMID_LEVEL}u;"),
        format!("const SHADOW_RAYS = {SHADOW_RAYS}u;\nconst MOST_MOMENT_CELLS = {MOST_CELLS}.0;"),
    ];
    FILES.iter().map(|(_, text)| text.to_string()).chain(enums).chain(declared_in_rust).collect::<Vec<_>>().join("\n")
}

/// `march` calls `march_NAME` for the override `METHOD`.
fn march() -> String {
    let case = |(index, name): (usize, &&str)| {
        let or_default = if index == 0 { ", default" } else { "" };
        format!("        case {index}u{or_default}: {{ return march_{}(ray); }}\n", name.replace('-', "_"))
    };
    let cases: String = MarchMethod::VARIANTS.iter().enumerate().map(case).collect();
    format!("fn march(ray: Ray) -> MarchResult {{\n    switch METHOD {{\n{cases}    }}\n}}")
}
