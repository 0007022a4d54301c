// Runs a student's shader: for the picture, for the audit, for one pixel's trace and for the grader.

@group(0) @binding(100) var their_direct_out: texture_storage_2d<rgba32float, write>;
@group(0) @binding(101) var their_direct: texture_2d<f32>;
@group(0) @binding(102) var<storage, read_write> their_bounce: array<vec4f>;

// Their direct light is what they draw when every ray misses.
@compute @workgroup_size(8, 8)
fn direct(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if !is_on_screen(centre_of(pixel)) {
        return;
    }
    var light = select(vec3f(0.0), not_a_number(), has_surface(pixel));
    if has_surface(pixel) && !is_given_up() {
        light = run_main(pixel, 0u, plain_plan(0u, 0u));
    }
    textureStore(their_direct_out, pixel, vec4f(light, 1.0));
}

// Their bounce is all that the rays add to that.
@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_slice(id);
    if casts_a_ray(pixel) && !is_given_up() {
        let light = run_main(pixel, slice.ray_number, plain_plan(EVERY_CALL, 0u)) - textureLoad(their_direct, pixel, 0).rgb;
        their_bounce[index_of(pixel)] = with_one_more(their_bounce[index_of(pixel)], light);
    }
}

// Our rays and our lighting with their march, so that the verdicts are of the march alone.
@compute @workgroup_size(8, 8)
fn audit(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_slice(id);
    if casts_a_ray(pixel) && !is_given_up() {
        let drawn = aim(pixel, slice.ray_number);
        _ = march_along(pixel, slice.ray_number, drawn.direction);
        let ray = Ray(ray_origin(pixel), drawn.direction, 0u);
        tally_ray(pixel, slice.ray_number, gathered(pixel, ray, drawn, watched_result()));
    }
}

// A pixel's rays are numbered through all runs. Each contributes what the colour gains when it is
// let through after those before it, so that their mean is the texel whatever `main` does.
@compute @workgroup_size(32)
fn record_ray(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&ray_log) || !has_surface(probe.pixel) {
        return;
    }
    let number = probe.first_ray + id.x;
    var count = 1u;
    var lights: array<vec3f, 3>;
    var log_start = 0u;
    for (var attempt = 0u; attempt < 3u; attempt++) {
        let call = number % max(count, 1u);
        log_start = open_log(id.x);
        let marches = select(call + attempt - 1u, 0u, attempt == 0u);
        lights[attempt] = run_main(probe.pixel, number / max(count, 1u), plain_plan(marches, call));
        count = select(count, calls, attempt == 0u);
    }
    let result = watched_result();
    if result.outcome == OUTCOME_HIT && watched.reads > 0u {
        step_log[next_log_entry - 1u].finding = FINDING_INSIDE;
    }
    let contribution = f32(count) * (lights[2] - lights[1]);
    let cos_theta = dot(watched.direction, normal_at(probe.pixel));
    let ray = GatheredRay(
        watched.origin, watched.pdf, watched.direction, cos_theta, result.radiance, result.outcome,
        contribution, result.distance, result.pixel,
    );
    ray_log[id.x] = RayRecord(ray, Truth(), next_log_entry - log_start, NO_OBJECT, step_length, count);
}
