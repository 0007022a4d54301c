//! The passes that can be switched off, in the frame's order.

pub struct Switch {
    pub key: &'static str,
    /// The passes whose times it shows.
    pub timed: &'static [&'static str],
    /// A lecture's captions.
    pub when_on: &'static str,
    pub when_off: &'static str,
}

pub const SWITCHES: &[Switch] = &[
    Switch {
        key: "passes.shadow",
        timed: &["shadow", "visibility", "lamp-shadow"],
        when_on: "Shadow on: the sun's depth map says which surfaces it reaches.",
        when_off: "Shadow off: visibility is 1, so the sun shines through everything.",
    },
    Switch {
        key: "passes.direct",
        timed: &["direct", "lamp-tiles", "lamps"],
        when_on: "Direct on: reflected sunlight is in the picture.",
        when_off: "Direct off: sunlight leaves the picture, but still feeds the bounce.",
    },
    Switch {
        key: "passes.indirect",
        timed: &["indirect"],
        when_on: "Indirect on: rays gather the light that other surfaces reflect.",
        when_off: "Indirect off: no rays are cast, so shadows are black.",
    },
    Switch {
        key: "passes.accumulate",
        timed: &[],
        when_on: "Accumulate on: the rays of all frames are averaged.",
        when_off: "Accumulate off: this is one frame's rays alone.",
    },
    Switch {
        key: "passes.denoise",
        timed: &["denoise"],
        when_on: "Denoise on: each pixel borrows the rays of its neighbours.",
        when_off: "Denoise off: each pixel has only its own rays.",
    },
];
