// Runs the debugger's copy of a student's program: for one pixel's values, and for one variable over the picture.

import package::core::batch::batch;
import package::core::gbuffer::has_surface;
import package::core::spaces::{centre_of, is_on_screen};
import package::debugger::recorder::{captured, request, values_logged};
import package::generated::{SCALAR_FLOAT, SCALAR_INT};
import package::homework::calls::{EVERY_CALL, plain_plan};
import package::homework::host::is_given_up;
import package::homework::recorder::calls_logged;
import package::homework::run::{for_samples, run_main};
import package::variant::{Intervention, RecordingTotals};

var<uniform> intervention: Intervention;
var<storage, read_write> totals: RecordingTotals;

// Not one invocation a workgroup, for the reason that `bounce/estimator_passes.wgsl` gives.
@compute @workgroup_size(32)
fn record_run(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u && has_surface(request.pixel) {
        var plan = plain_plan(intervention.marches, 0u);
        plan.steer = intervention.steer;
        plan.answered = intervention.answered;
        plan.answers = intervention.answers;
        if intervention.is_for_samples != 0u {
            plan = for_samples(request.pixel, plan);
        }
        _ = run_main(request.pixel, request.run, plan);
        totals.values = values_logged;
        totals.calls = calls_logged;
    }
}

var variable_out: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(8, 8)
fn capture_variable(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(vec2u(id.x, id.y + batch.first_row));
    if !is_on_screen(centre_of(pixel)) {
        return;
    }
    if has_surface(pixel) && !is_given_up() {
        _ = run_main(pixel, 0u, plain_plan(EVERY_CALL, 0u));
    }
    let whole = select(vec3f(captured.xyz), vec3f(bitcast<vec3i>(captured.xyz)), request.scalar == SCALAR_INT);
    let value = select(whole, bitcast<vec3f>(captured.xyz), request.scalar == SCALAR_FLOAT);
    textureStore(variable_out, pixel, vec4f(value, f32(captured.w)));
}
