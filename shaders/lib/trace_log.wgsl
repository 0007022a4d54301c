// The log that the march plot is drawn from. The picture and the probe run the same code; only
// the probe turns RECORDING on, so the picture pays nothing for it.

override RECORDING: bool = false;

// One point on a ray, and what the depth buffer said there.
struct Step {
    screen: vec2f,
    distance: f32, // along the ray
    ray_depth: f32,
    scene_depth: f32, // where the surface starts; 0 if none was read
    back_depth: f32, // where it is taken to end
    finding: u32,
    purpose: u32,
}

@group(0) @binding(30) var<storage, read_write> step_log: array<Step>;

// This ray's part of the log.
var<private> next_log_entry: u32;
var<private> log_end: u32;

fn record_step(step: Step) {
    if RECORDING && next_log_entry < log_end {
        step_log[next_log_entry] = step;
        next_log_entry++;
    }
}
