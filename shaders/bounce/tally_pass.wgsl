// Adds judged rays to each pixel's tallies, and sums the tallies row by row.

import package::bounce::audit::{index_in_batch, judged_rays};
import package::bounce::tally::{
    bounce_error_at, cause_tally, march_tally, per_ray, tally_ray, true_bounce_at, verdict_error_at
};
import package::core::batch::{batch, casts_a_ray};
import package::core::frame::{brightness, frame, is_on};
import package::core::spaces::index_of;
import package::generated::{FATE_COUNT, OUTCOME_COUNT, RowSummary, VERDICT_COUNT};

@compute @workgroup_size(8, 8)
fn add_to_tallies(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(vec2u(id.x, id.y + batch.first_row));
    if casts_a_ray(pixel) && is_on(judged_rays[index_in_batch(pixel)].was_cast) {
        tally_ray(pixel, judged_rays[index_in_batch(pixel)]);
    }
}

var<storage, read_write> row_summaries: array<RowSummary>;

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
    var worst_error = 0.0;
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
        let verdict_error = verdict_error_at(pixel, kind) + 1e-12 * march.verdicts[kind] * per_ray(pixel);
        worst_column = select(worst_column, column, verdict_error > worst_error);
        worst_error = max(worst_error, verdict_error);
    }

    let summary = &row_summaries[row];
    summary.march.verdicts[kind] = by_kind.x;
    summary.causes.lost[kind] = by_kind.y;
    summary.worst_error[kind] = worst_error;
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
