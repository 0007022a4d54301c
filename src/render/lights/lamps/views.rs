//! The lamps' light, and the lamps in each tile.

use crate::render::prelude::*;

pub const VIEWS: &[View] = &[
    View {
        name: "lamps",
        label: "Lamps",
        source: "lights::lamps::result::lamp_light_at",
        group: ViewGroup::Lamps,
        applies: Settings::may_have_lamps,
        help: "The part of the direct light that comes from lamps.",
        ..View::LIGHT
    },
    View {
        name: "lamp-tiles",
        label: "Lamp tiles",
        source: "lights::lamps::tiles::lamps_in_tile",
        group: ViewGroup::Lamps,
        applies: Settings::may_have_lamps,
        range: Range::UpTo(|inputs| inputs.scene.data.lit_lamps(&inputs.settings).count().clamp(1, 16) as f32),
        encoding: Encoding::Ramp,
        unit: "lamps",
        space: "in a tile of 16 × 16 pixels",
        help: "How many lamps may reach each tile of the picture. Its pixels are shaded for those alone.",
        ..View::SHARE
    },
];
