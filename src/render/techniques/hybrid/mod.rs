//! A hybrid, as in Unreal's Lumen: the march answers the rays that it is sure of, and voxels or triangles answer the
//! rest. `indirect.miss = "voxels"` or `"raytraced"` turns it on. It costs between a marched and a traced frame.

use super::ssgi::pyramid;
use super::voxels;
use crate::render::Contender;
use crate::render::estimator::{Entry, Estimator, Overrides};
use crate::render::prelude::*;
use crate::settings::{Miss, Model};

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
    estimators: &[
        Estimator {
            reads: READS,
            overrides,
            ..Estimator::new(|settings| settings.miss() == Miss::Voxels, "hybrid::hybrid::gather_with_voxels")
        },
        Estimator {
            reads: READS,
            overrides,
            gather_pass: Some("techniques/hybrid/compacted_pass"),
            ..Estimator::new(|settings| settings.miss() == Miss::Raytraced, "hybrid::hybrid::gather_with_triangles")
        },
    ],
    contenders: &[
        Contender {
            passes: &[&pyramid::PASS, &voxels::VOLUME],
            ..Contender::new("hybrid-voxels", "March + voxels", (Key::IndirectMiss, "voxels"))
        },
        Contender {
            passes: &[&pyramid::PASS],
            traces: true,
            ..Contender::new("hybrid-raytraced", "March + rays", (Key::IndirectMiss, "raytraced"))
        },
    ],
    cases: &[
        Case::of_bounce("Hybrid with voxels", 0.1).with(&[(Key::IndirectMiss, "voxels"), (Key::VoxelsCells, "32")]),
        Case::of_bounce("Hybrid with rays", 0.06).with(&[(Key::IndirectMiss, "raytraced")]),
    ],
    ..Technique::EMPTY
};

/// The pyramid is the first stage's, and the voxels may be the second's.
const READS: &[Input] =
    &[Input::Output(&pyramid::PASS), Input::Output(&voxels::VOLUME), Input::Setting(Key::VoxelsAperture)];

fn overrides(settings: &Settings, _: Entry) -> Overrides {
    vec![
        ("METHOD", settings.march_method as u32),
        ("STOPS_BEHIND", 1),
        ("PLAIN_RAYS", settings.has_plain_rays().into()),
    ]
}
