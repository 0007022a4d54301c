//! Named sets of method settings. None touches the scene, the camera or the light.

use super::{Group, Key, Length, MarchMethod, Patch, Sampling, Sequence, Settings, ShadowFilter, Spec};
use crate::platform::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::VariantArray)]
pub enum Preset {
    /// Bounce Lab's own march, sampling and shadows
    Default,
    /// The classic solution to the homework, faults included
    Homework,
}

impl Preset {
    pub fn named(name: &str) -> anyhow::Result<Self> {
        let unknown = |_| {
            anyhow::anyhow!(tr!("`preset` must be \"default\" or \"homework\", not `%{name}`", name = excerpt(name)))
        };
        clap::ValueEnum::from_str(name.trim(), true).map_err(unknown)
    }

    pub fn patch(self) -> Patch {
        Patch::of(&self.settings(), is_method)
    }

    pub fn matches(self, settings: &Settings) -> bool {
        !self.settings().differences(settings).any(is_method)
    }

    fn settings(self) -> Settings {
        match self {
            Self::Default => Settings::default(),
            Self::Homework => Settings {
                passes_accumulate: false,
                passes_denoise: false,
                shadow_filter: ShadowFilter::Hard,
                indirect_samples: 1,
                indirect_sampling: Sampling::Cosine,
                indirect_sequence: Sequence::Homework,
                march_method: MarchMethod::Linear,
                march_step: Length::Units(0.05),
                march_steps: 150,
                march_tolerance: 0.0001,
                march_background: Length::Units(1000.0),
                march_thickness_test: false,
                march_refine: false,
                march_edge_test: false,
                march_near_test: false,
                march_back_face_test: false,
                march_lift: false,
                ..Settings::default()
            },
        }
    }
}

fn is_method(spec: &Spec) -> bool {
    spec.key.is_in_any(&[Group::March, Group::Indirect, Group::Mistakes])
        || matches!(spec.key, Key::ShadowFilter | Key::PassesAccumulate | Key::PassesDenoise)
}
