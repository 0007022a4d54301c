//! Path tracing (Kajiya 1986): the march's own rays, traced through the real triangles. `march.method = "raytraced"`
//! turns it on. The other techniques are held against it.

use crate::render::prelude::*;
use crate::render::technique::Contender;

pub const TECHNIQUE: Technique = Technique {
    contenders: &[Contender {
        traces: true,
        ..Contender::new("raytraced", "Ray tracer", (Key::MarchMethod, "raytraced"))
    }],
    cases: &[Case::of_bounce("Ray tracer", 0.03).with(&[(Key::MarchMethod, "raytraced")])],
    ..Technique::EMPTY
};
