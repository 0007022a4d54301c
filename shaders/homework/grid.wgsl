// The sparse grid of pixels that the grader looks at, and what its kernels hand on to each other.

import package::core::gbuffer::has_surface;
import package::homework::watch::Call;
import package::variant::{Examination, LightingRecord};

// One ray that their march is sent along. `examiner.rs` sets aside room for it.
struct MarchTrial {
    direction: vec3f,
    flags: u32,
    shift: vec3f,
    lit: vec3f, // their colour with this ray
    watched: Call,
}

var<uniform> examination: Examination;
var<storage, read_write> lighting_log: array<LightingRecord>;
var<storage, read_write> march_trials: array<MarchTrial>;

fn examined_pixel(index: u32) -> vec2i {
    return vec2i(vec2u(index % examination.columns, index / examination.columns) * examination.spacing + examination.spacing / 2u);
}

// Whether a place of the grid belongs to this dispatch, and shows a surface.
fn is_examined(index: u32) -> bool {
    return index < examination.end && has_surface(examined_pixel(index));
}
