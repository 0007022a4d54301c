// All that is left to do when the sky turns: a dot product at each point, and a blend of those at each pixel.

import package::core::frame::frame;
import package::core::gbuffer::{has_surface, normal_at};
import package::core::probe::probe;
import package::core::spaces::{centre_of, is_on_screen};
import package::generated::TransferRecord;
import package::lights::environment::environment::diffuse_environment;
import package::techniques::prt::transfer::{TRANSFER_NEIGHBOURS, neighbour_of, sky_harmonics, transfer_points};

var<storage, read_write> turned_sky: array<vec3f, 9>;

@compute @workgroup_size(1)
fn turn_sky() {
    turned_sky = sky_harmonics();
}

@compute @workgroup_size(64)
fn light_points(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&transfer_points) {
        var light = vec3f(0.0);
        for (var index = 0; index < 9; index++) {
            light += transfer_points[id.x].transfer[index] * turned_sky[index];
        }
        transfer_points[id.x].light = light;
    }
}

var transfer_out: texture_storage_2d<rgba32float, write>;

// A surface that has no point near it is lit as if nothing stood in the sky's way.
@compute @workgroup_size(8, 8)
fn blend_points(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if !is_on_screen(centre_of(pixel)) || !has_surface(pixel) {
        return;
    }
    var sum = 1e-14 * vec4f(diffuse_environment(normal_at(pixel), frame.environment.bands), 1.0);
    for (var number = 0; number < TRANSFER_NEIGHBOURS; number++) {
        let neighbour = neighbour_of(pixel, number);
        sum += neighbour.weight * vec4f(transfer_points[neighbour.point].light, 1.0);
    }
    textureStore(transfer_out, pixel, vec4f(max(sum.rgb / sum.a, vec3f(0.0)), 1.0));
}

var<storage, read_write> transfer_log: TransferRecord;

// The same blend of the points' transfers, for one pixel.
@compute @workgroup_size(9)
fn record_transfer(@builtin(local_invocation_index) index: u32) {
    var sum = vec4f(0.0);
    for (var number = 0; number < TRANSFER_NEIGHBOURS; number++) {
        let neighbour = neighbour_of(probe.pixel, number);
        sum += neighbour.weight * vec4f(transfer_points[neighbour.point].transfer[index], 1.0);
    }
    transfer_log.transfer[index] = sum.rgb / max(sum.a, 1e-20) * f32(has_surface(probe.pixel));
    transfer_log.sky[index] = turned_sky[index];
}

var coefficients_out: texture_storage_2d<rgba32float, write>;

// The view of the nine coefficients: a small copy of the picture for each, three to a row.
@compute @workgroup_size(8, 8)
fn draw_coefficients(@builtin(global_invocation_id) id: vec3u) {
    let tile = vec2i(textureDimensions(coefficients_out)) / 3;
    let place = vec2i(id.xy) / tile;
    let pixel = min(vec2i(id.xy) % tile * 3 + 1, vec2i(frame.camera.size) - 1);
    if any(place > vec2i(2)) || !has_surface(pixel) {
        return;
    }
    var sum = vec4f(0.0);
    for (var number = 0; number < TRANSFER_NEIGHBOURS; number++) {
        let neighbour = neighbour_of(pixel, number);
        sum += neighbour.weight * vec4f(transfer_points[neighbour.point].transfer[3 * place.y + place.x], 1.0);
    }
    textureStore(coefficients_out, id.xy, vec4f(sum.rgb / max(sum.a, 1e-20), 1.0));
}
