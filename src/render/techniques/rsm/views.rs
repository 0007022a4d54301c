//! What the lights see.

use crate::render::lights::white_radiance;
use crate::render::prelude::*;
use crate::render::view::Channels;

const MAP: View = View {
    covers: Some("techniques::rsm::map::has_vpl"),
    group: ViewGroup::Technique,
    applies: Settings::has_rsm,
    extent: Extent::Atlas(super::size),
    needs: Needs::RAYS,
    space: "world space, as each light sees it",
    parts: Channels::Vector,
    ..View::DATA
};

pub const VIEWS: &[View] = &[
    View {
        name: "rsm-flux",
        label: "RSM flux",
        source: "techniques::rsm::map::vpl_flux_at",
        range: Range::ScaledLight([0.0, std::f32::consts::PI], white_radiance),
        encoding: Encoding::Gamma,
        parts: Channels::Colour,
        unit: "flux over a sun texel's area",
        space: "linear RGB, shown with gamma 2.2",
        help: "The light that each texel of the reflective shadow map reflects. It looks flat, because a slanted texel is dimmer but larger.",
        ..MAP
    },
    View {
        name: "rsm-normal",
        label: "RSM normal",
        source: "techniques::rsm::map::vpl_normal_at",
        range: Range::Between(-1.0, 1.0),
        unit: "unit vector",
        help: "The way that each texel's small lamp faces.",
        ..MAP
    },
    View {
        name: "rsm-position",
        label: "RSM position",
        source: "techniques::rsm::map::vpl_position_at",
        range: Range::SceneBounds,
        unit: "scene units",
        help: "Where each texel's small lamp stands.",
        ..MAP
    },
];
