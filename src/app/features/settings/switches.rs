//! The passes that can be switched off, in the frame's order.

use crate::render::lights::{self, lamps, sun};
use crate::render::techniques::denoise;
use crate::render::{Pass, bounce};
use crate::settings::Key;

pub struct Switch {
    pub key: Key,
    /// The passes whose times it shows.
    pub timed: &'static [&'static Pass],
    /// A lecture's captions.
    pub when_on: &'static str,
    pub when_off: &'static str,
}

pub const SWITCHES: &[Switch] = &[
    Switch {
        key: Key::PassesShadow,
        timed: &[&sun::shadow_map::PASS, &lights::VISIBILITY, &lamps::shadow_maps::PASS],
        when_on: "Shadow on: the sun's depth map says which surfaces it reaches.",
        when_off: "Shadow off: visibility is 1, so the sun shines through everything.",
    },
    Switch {
        key: Key::PassesDirect,
        timed: &[&lights::DIRECT, &lamps::tiles::TILES, &lamps::traced_shadows::PASS, &lamps::shading::PASS],
        when_on: "Direct on: reflected sunlight is in the picture.",
        when_off: "Direct off: sunlight leaves the picture, but still feeds the bounce.",
    },
    Switch {
        key: Key::PassesIndirect,
        timed: &[&bounce::RAYS],
        when_on: "Indirect on: rays gather the light that other surfaces reflect.",
        when_off: "Indirect off: no rays are cast, so shadows are black.",
    },
    Switch {
        key: Key::PassesAccumulate,
        timed: &[],
        when_on: "Accumulate on: the rays of all frames are averaged.",
        when_off: "Accumulate off: this is one frame's rays alone.",
    },
    Switch {
        key: Key::PassesDenoise,
        timed: &[&denoise::FILTER],
        when_on: "Denoise on: each pixel borrows the rays of its neighbours.",
        when_off: "Denoise off: each pixel has only its own rays.",
    },
];
