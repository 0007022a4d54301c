//! The depth pyramid, and how the marches went.

use crate::render::prelude::*;

pub const VIEWS: &[View] = &[
    View {
        name: "pyramid",
        label: "Pyramid",
        source: "techniques::ssgi::views::pyramid_depth_at",
        covers: Some("techniques::ssgi::views::cell_has_surface"),
        group: ViewGroup::March,
        extent: Extent::Cells,
        help: "One level of the depth pyramid. A Hi-Z ray crosses a whole cell in one step if it misses the cell's depths.",
        ..View::DEPTH
    },
    View {
        name: "steps",
        label: "Steps",
        source: "bounce::tally::mean_steps_at",
        group: ViewGroup::March,
        needs: Needs::AUDIT,
        range: Range::Between(0.0, 120.0),
        encoding: Encoding::Ramp,
        unit: "steps a ray",
        space: "mean over the pixel’s rays",
        help: "What the march costs: how many times a ray reads the depth buffer, or enters a box of the ray tracer's.",
        ..View::SHARE
    },
    View {
        name: "outcome",
        label: "Outcome",
        source: "bounce::tally::outcome_mix_at",
        group: ViewGroup::March,
        needs: Needs::AUDIT,
        encoding: Encoding::Outcomes,
        unit: "mixed over the pixel’s rays",
        space: "linear RGB",
        help: "Why each pixel's marches stopped, as a mix of the outcomes' colours.",
        ..View::DATA
    },
];
