// The rays of the one pixel that is being traced.

struct Probe {
    pixel: vec2i,
    first_ray: u32,
    log_entries_per_ray: u32,
}

struct RayRecord {
    ray: GatheredRay,
    truth: Truth,
    steps: u32,
    stopped_at_object: u32,
    step_length: f32,
    rays_per_run: u32, // a student's shader may cast several, or none
}

@group(0) @binding(31) var<uniform> probe: Probe;
@group(0) @binding(32) var<storage, read_write> ray_log: array<RayRecord>;

// Starts a ray's part of the step log afresh, and says where that is.
fn open_log(slot: u32) -> u32 {
    next_log_entry = slot * probe.log_entries_per_ray;
    log_end = next_log_entry + probe.log_entries_per_ray;
    return next_log_entry;
}
