//! The cascades, and what VSSM keeps of the shadow map.

use crate::render::prelude::*;
use crate::settings::ShadowFilter;

pub const VIEWS: &[View] = &[
    View {
        name: "cascades",
        label: "Cascades",
        source: "lights::sun::views::cascade_colour_at",
        group: ViewGroup::Shadows,
        applies: |s| s.shadow_cascades.map_or(s.is_of_a_file(), |count| count > 1),
        unit: "orange, green, blue and purple from near to far",
        space: "darker in shadow",
        help: "Which of the sun's shadow maps each pixel is looked up in. Nearer ones have finer texels.",
        ..View::DATA
    },
    View {
        name: "moments",
        label: "Moments",
        source: "lights::sun::views::moments_at",
        covers: Some("lights::sun::views::has_caster"),
        group: ViewGroup::Shadows,
        applies: |s| s.shadow_filter == ShadowFilter::Vssm,
        extent: Extent::ShadowMap,
        unit: "mean depth, mean square, 8 × deviation",
        space: "over 16 × 16 texels, from 0 to 1",
        help: "All that VSSM keeps of the shadow map. The deviation, in blue, is high along outlines, and that is where light can leak.",
        ..View::DATA
    },
];
