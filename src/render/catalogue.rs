//! Every technique and every view. Thumbnails, menus, `--view` and export all walk these lists.

use std::str::FromStr;
use std::sync::LazyLock;

use anyhow::anyhow;
use serde::Deserialize;

use super::inputs::FrameInputs;
use super::precomputation::Precomputation;
use super::technique::Technique;
use super::view::View;
use super::{composite, core, display, lights, materials, techniques};
use crate::settings::Settings;

pub const TECHNIQUES: &[Technique] = &[
    core::TECHNIQUE,
    lights::TECHNIQUE,
    lights::sun::TECHNIQUE,
    lights::lamps::TECHNIQUE,
    lights::environment::TECHNIQUE,
    lights::sdf::TECHNIQUE,
    materials::kulla_conty::TECHNIQUE,
    materials::disney::TECHNIQUE,
    techniques::ssgi::TECHNIQUE,
    techniques::rsm::TECHNIQUE,
    techniques::lpv::TECHNIQUE,
    techniques::voxels::TECHNIQUE,
    techniques::hybrid::TECHNIQUE,
    techniques::prt::TECHNIQUE,
    techniques::denoise::TECHNIQUE,
    techniques::ssao::TECHNIQUE,
    techniques::baked::TECHNIQUE,
    techniques::toon::TECHNIQUE,
    techniques::fog::TECHNIQUE,
    techniques::particles::TECHNIQUE,
    composite::TECHNIQUE,
    display::TECHNIQUE,
];

/// Each may use those before it.
pub static PRECOMPUTATIONS: &[Precomputation] = &[
    lights::sdf::FIELD,
    techniques::rsm::MAP,
    techniques::lpv::VOLUME,
    techniques::voxels::VOLUME,
    techniques::prt::POINTS,
    techniques::prt::TRUTH,
];

/// Group by group, and the final picture first. Within a group they come in the order of their techniques.
pub static VIEWS: LazyLock<Vec<View>> = LazyLock::new(|| {
    let mut views: Vec<_> = TECHNIQUES.iter().flat_map(|technique| technique.views).copied().collect();
    views.sort_by_key(|view| (view.name != "final", view.group));
    views
});

/// Variations on these settings that between them use every pipeline.
pub fn warm_up_settings(settings: &Settings) -> Vec<Settings> {
    TECHNIQUES.iter().flat_map(|technique| (technique.warm_up)(settings)).collect()
}

impl FrameInputs {
    /// What a length setting stands for while it is on auto, in scene units. Thickness may be
    /// more where pixels are wide.
    pub fn automatic_length(&self, key: &str) -> Option<f64> {
        TECHNIQUES.iter().find_map(|technique| (technique.automatic_length)(key, self))
    }
}

impl View {
    /// The difference comes after the last of [`VIEWS`].
    pub fn index(&self) -> usize {
        VIEWS.iter().position(|view| view == self).unwrap_or(VIEWS.len())
    }
}

impl FromStr for &'static View {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> anyhow::Result<Self> {
        VIEWS.iter().find(|view| view.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<_> = VIEWS.iter().map(|view| view.name).collect();
            anyhow!("the views are {}", names.join(", "))
        })
    }
}

impl<'de> Deserialize<'de> for &'static View {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
