//! A hybrid, as in Unreal's Lumen: the march answers the rays that it is sure of, and voxels or triangles answer the
//! rest. `indirect.miss = "voxels"` or `"raytraced"` turns it on. It costs between a marched and a traced frame.

use super::estimator;
use crate::gpu::{Gpu, Kernel};
use crate::render::needs::Needs;
use crate::render::technique::Technique;
use crate::render::view::encoding::Encoding;
use crate::render::view::{View, ViewGroup};
use crate::settings::{Miss, Model, Settings};

pub const TECHNIQUE: Technique = Technique {
    views: &[View {
        name: "stage",
        label: "Handed over",
        source: "techniques::hybrid::hybrid::share_handed_over",
        group: ViewGroup::Technique,
        applies: Settings::is_hybrid,
        needs: Needs::AUDIT,
        encoding: Encoding::Ramp,
        space: "of the pixel’s rays",
        help: "The share of each pixel's rays that the second stage answered. The march answered the rest.",
        ..View::SHARE
    }],
    warm_up: |settings| {
        let with = |indirect_miss, shading_model| Settings {
            indirect_miss,
            shading_model,
            voxels_cells: 8,
            ..settings.clone()
        };
        [Model::Lambert, Model::CookTorrance]
            .into_iter()
            .flat_map(|model| [with(Miss::Voxels, model), with(Miss::Raytraced, model)])
            .collect()
    },
    ..Technique::EMPTY
};

/// The picture's own pass, where triangles are the second stage.
pub fn compacted_kernel(gpu: &Gpu, settings: &Settings) -> Option<Kernel> {
    (settings.miss() == Miss::Raytraced)
        .then(|| gpu.kernel("techniques/hybrid/compacted_pass", "main", &estimator::overrides(settings)))
}
