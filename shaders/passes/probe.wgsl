// Casts some of one pixel's rays again, with the log switched on.

struct SurfaceRecord {
    position: vec3f,
    depth: f32,
    normal: vec3f,
    visibility: f32,
    albedo: vec3f,
    sun_cosine: f32,
    direct: vec3f,
    irradiance: vec3f,
    in_shadow_map: vec2f,
    shown_direct: vec3f,
}

@group(0) @binding(101) var<storage, read_write> surface_log: SurfaceRecord;

struct Sample {
    random: vec2f,
    local: vec3f,
}

@group(0) @binding(103) var<storage, read_write> sample_log: array<Sample>;

// How the pixel's first rays are drawn, without marching them.
@compute @workgroup_size(32)
fn record_sample(@builtin(global_invocation_id) id: vec3u) {
    let random = random_pair(frame.bounce.sequence, probe.pixel, id.x);
    let up = vec3f(0.0, 0.0, 1.0);
    sample_log[id.x] = Sample(random, local_of(sample_direction(frame.bounce.sampling, up, -up, random).direction, up));
}

@compute @workgroup_size(1)
fn record_surface() {
    let pixel = probe.pixel;
    surface_log = SurfaceRecord(
        position_at(pixel), depth_at(pixel), normal_at(pixel), visibility_at(pixel),
        albedo_at(pixel), sun_cosine(normal_at(pixel)), direct_at(pixel), frame.sun.irradiance,
        receiver_at(position_at(pixel), face_normal_at(pixel)).texel,
        shown_direct_at(pixel),
    );
}

// Not one ray a workgroup: software Vulkan runs a workgroup's unused lanes through loops too,
// where they read zeros, never finish, and use up its limit on iterations.
@compute @workgroup_size(32)
fn record_ray(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&ray_log) || !has_surface(probe.pixel) {
        return;
    }
    let log_start = open_log(id.x);
    let ray = gather_ray(probe.pixel, probe.first_ray + id.x);
    ray_log[id.x] = RayRecord(ray, Truth(), next_log_entry - log_start, NO_OBJECT, step_length, 1u);
}

// Whichever march logged them, the rays are judged alike.
@compute @workgroup_size(32)
fn judge_ray(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&ray_log) && has_surface(probe.pixel) && ray_log[id.x].rays_per_run > 0u {
        let record = &ray_log[id.x];
        step_length = record.step_length;
        record.truth = judge(probe.pixel, probe.first_ray + id.x, record.ray);
        record.stopped_at_object = object_seen_at(record.ray.hit_pixel);
    }
}

// The GBuffer does not say which object a pixel shows, so ask the triangles.
fn object_seen_at(pixel: vec2i) -> u32 {
    let seen = seen_along(sight_line(centre_of(pixel)), INFINITELY_FAR);
    return select(NO_OBJECT, object_of(seen), seen.found && pixel.x >= 0);
}
