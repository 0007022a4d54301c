//! The baked light in the picture, and in the lightmap.

use super::bake::Bake;
use crate::render::prelude::*;

pub const VIEWS: &[View] = &[
    View {
        name: "baked",
        label: "Baked",
        source: "composite::ambient::baked_term_at",
        group: ViewGroup::Ambient,
        applies: Settings::is_baked,
        help: "The light from the lightmap where a surface has one, and otherwise from the probes.",
        ..View::LIGHT
    },
    View {
        name: "lightmap",
        label: "Lightmap",
        source: "techniques::baked::baked::lightmap_chart",
        covers: Some("techniques::baked::baked::is_in_a_chart"),
        group: ViewGroup::Ambient,
        applies: Settings::is_baked,
        extent: Extent::Atlas(|inputs| {
            inputs.asset::<Bake>().map_or(Size::new(1, 1), |bake| Size::new(bake.side, bake.side))
        }),
        help: "The baked light on every object that has a second UV set, each unfolded into a square.",
        ..View::LIGHT
    },
];
