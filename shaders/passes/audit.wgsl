// Casts the picture's rays again, judges each against the triangles, and keeps the tallies.

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_in_slice(id);
    if !casts_a_ray(pixel) {
        return;
    }
    tally_ray(pixel, slice.ray_number, gather_ray(pixel, slice.ray_number));
}

struct RowSummary {
    march: MarchTally,
    causes: CauseTally,
    marched_light: f32,
    true_light: f32,
    error: f32,
    // For each verdict, the pixel that it harms most.
    worst_harm: array<f32, VERDICT_COUNT>,
    worst_column: array<u32, VERDICT_COUNT>,
}

@group(0) @binding(100) var<storage, read_write> row_summaries: array<RowSummary>;

// Sums one verdict, outcome and fate along one row. Each pixel counts once, however many rays it has.
@compute @workgroup_size(8, 8)
fn summarise(@builtin(global_invocation_id) id: vec3u) {
    let kind = id.x;
    let row = id.y;
    if kind >= VERDICT_COUNT || row >= u32(frame.camera.size.y) {
        return;
    }
    let outcome = min(kind, OUTCOME_COUNT - 1u);
    let fate = min(kind, FATE_COUNT - 1u);
    var by_kind = vec4f(0.0);
    var counts = vec4f(0.0);
    var light = vec3f(0.0);
    var worst_harm = 0.0;
    var worst_column = 0;
    for (var column = 0; column < i32(frame.camera.size.x); column++) {
        let pixel = vec2i(column, i32(row));
        let march = &march_tally[index_of(pixel)];
        let causes = &cause_tally[index_of(pixel)];
        by_kind += vec4f(march.verdicts[kind], causes.lost[kind], march.outcomes[outcome], causes.fates[fate]) * per_ray(pixel);
        counts += vec4f(march.rays, march.steps, causes.invented_by_right_hits, causes.invented_by_false_hits) * per_ray(pixel);
        let error = bounce_error_at(pixel);
        let truth = true_bounce_at(pixel);
        light += vec3f(brightness(truth + error), brightness(truth), brightness(abs(error)));

        // Where no light is at stake, the share of rays breaks the tie.
        let harm = harm_at(pixel, kind) + 1e-12 * march.verdicts[kind] * per_ray(pixel);
        worst_column = select(worst_column, column, harm > worst_harm);
        worst_harm = max(worst_harm, harm);
    }

    let summary = &row_summaries[row];
    summary.march.verdicts[kind] = by_kind.x;
    summary.causes.lost[kind] = by_kind.y;
    summary.worst_harm[kind] = worst_harm;
    summary.worst_column[kind] = u32(worst_column);
    if kind == outcome {
        summary.march.outcomes[outcome] = by_kind.z;
    }
    if kind == fate {
        summary.causes.fates[fate] = by_kind.w;
    }
    if kind == 0u {
        summary.march.rays = counts.x;
        summary.march.steps = counts.y;
        summary.causes.invented_by_right_hits = counts.z;
        summary.causes.invented_by_false_hits = counts.w;
        summary.marched_light = light.x;
        summary.true_light = light.y;
        summary.error = light.z;
    }
}
