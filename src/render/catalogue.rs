//! What all the techniques declare, gathered into lists: the views, the contenders and the frame's uniform.

use std::str::FromStr;
use std::sync::LazyLock;

use anyhow::anyhow;
use serde::Deserialize;

use super::inputs::FrameInputs;
use super::technique::{Contender, FrameField, Technique};
use super::view::View;
use super::{bounce, composite, core, custom, display, lights, materials, techniques};
use crate::gpu::{Declarations, Gpu};
use crate::settings::{Key, Patch, Settings};

/// The folders that the techniques build on.
const FOUNDATIONS: &[Technique] = &[
    core::TECHNIQUE,
    lights::TECHNIQUE,
    lights::sun::TECHNIQUE,
    lights::lamps::TECHNIQUE,
    lights::environment::TECHNIQUE,
    lights::sdf::TECHNIQUE,
    materials::kulla_conty::TECHNIQUE,
    materials::disney::TECHNIQUE,
    bounce::TECHNIQUE,
    custom::TECHNIQUE,
];

pub fn all() -> impl Iterator<Item = &'static Technique> {
    FOUNDATIONS.iter().chain(techniques::ALL).chain(&[composite::TECHNIQUE, display::TECHNIQUE])
}

pub static CONTENDERS: LazyLock<Vec<&Contender>> = LazyLock::new(|| all().flat_map(|it| it.contenders).collect());

/// Group by group, and the final picture first. Within a group they come in the order of their techniques.
pub static VIEWS: LazyLock<Vec<View>> = LazyLock::new(|| {
    let mut views: Vec<_> = all().flat_map(|technique| technique.views).copied().collect();
    views.sort_by_key(|view| (view.name != "final", view.group));
    views
});

/// Variations on these settings that between them use every pipeline.
pub fn warm_up_settings(settings: &Settings) -> Vec<Settings> {
    all().flat_map(|technique| (technique.warm_up)(settings)).collect()
}

/// They share one buffer, because software Vulkan (Mesa 22) overruns a table in a shader with more than three.
fn frame_fields() -> impl Iterator<Item = &'static FrameField> {
    all().flat_map(|technique| technique.uniforms)
}

/// That driver also compiles a shader again, and leaks the old one, when a buffer's first word changes.
pub fn declare_frame(declarations: &mut Declarations) {
    let declare = |field: &FrameField| format!(", @align(16) {}: {}", field.name, (field.declare)(declarations));
    let fields: String = frame_fields().map(declare).collect();
    declarations.insert("Frame", format!("struct Frame {{ unchanging: vec4f{fields} }}"));
}

pub fn frame_uniform(gpu: &Gpu, inputs: &FrameInputs) -> wgpu::Buffer {
    let mut bytes = vec![0; 16];
    for field in frame_fields() {
        bytes.extend((field.bytes)(inputs));
        bytes.resize(bytes.len().next_multiple_of(16), 0);
    }
    gpu.filled("frame", &bytes, wgpu::BufferUsages::UNIFORM)
}

impl Contender {
    /// The settings that choose it, whatever was chosen before.
    pub fn patch(&self) -> Patch {
        let mut patch = Patch::of(&Settings::default(), |spec| CONTENDERS.iter().any(|it| it.setting.0 == spec.key));
        patch.set(self.setting.0, self.setting.1.into()).expect("a test chooses every contender");
        patch
    }
}

impl FrameInputs {
    /// What a setting stands for while it is on auto. A march's thickness may be more where pixels are wide.
    pub fn automatic_value(&self, key: Key) -> Option<f64> {
        all().find_map(|technique| (technique.automatic_value)(key, self))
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
