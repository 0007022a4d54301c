//! The environment's light, and the tables behind it.

use crate::render::prelude::*;

pub const VIEWS: &[View] = &[
    View {
        name: "environment",
        label: "Environment",
        source: "lights::environment::environment::reflected_environment",
        group: ViewGroup::Ambient,
        applies: Settings::has_environment,
        has_backdrop: true,
        help: "The light that surfaces reflect from the environment, as if nothing stood in its way.",
        ..View::LIGHT
    },
    View {
        name: "harmonics",
        label: "Harmonics",
        source: "lights::environment::views::harmonics_chart",
        covers: None,
        group: ViewGroup::Ambient,
        applies: Settings::has_environment,
        extent: Extent::Chart(&["1 number", "4 numbers", "9 numbers", "exact"]),
        help: "What a white matte surface reflects of the environment, for each way that it can face: from one, two and three bands of spherical harmonics, and from the whole integral.",
        ..View::LIGHT
    },
    View {
        name: "prefiltered",
        label: "Prefiltered",
        source: "lights::environment::views::prefiltered_chart",
        covers: None,
        group: ViewGroup::Ambient,
        applies: Settings::has_environment,
        extent: Extent::Chart(&["r = 0", "r = 0.1", "r = 0.21", "r = 0.34", "r = 0.49", "r = 1"]),
        help: "The environment as mirrors of growing roughness show it. A reflection is one read from this chain.",
        ..View::LIGHT
    },
    View {
        name: "split-sum",
        label: "Split sum",
        source: "lights::environment::views::split_sum_chart",
        covers: None,
        group: ViewGroup::Ambient,
        applies: |s| s.has_environment() && s.is_shiny(),
        extent: Extent::Chart(&["plastic, table", "plastic, Unity", "metal, table", "metal, Unity"]),
        encoding: Encoding::RootRamp,
        space: "n·v across, roughness down",
        help: "The share of the blurred environment that a surface reflects: from the table, and from Unity's formula.",
        ..View::SHARE
    },
];
