// Integrates the specular lobe, once, to find how much light it loses.

import package::core::microfacets::{masking_k, sample_ggx, smith_masking};
import package::core::random::fraction_of;
import package::core::sobol::sobol_point;
import package::generated::ALBEDO_TABLE_SIDE;

var table_out: texture_storage_2d<rgba32float, write>;
var unaveraged: texture_2d<f32>;

const TABLE_SAMPLES = 1024u;
const TABLE_STEP = 1.0 / f32(ALBEDO_TABLE_SIDE - 1);

// E(μ): mirrors are drawn in proportion to D, which leaves G · (v·h) / ((n·h)(n·v)) to average.
@compute @workgroup_size(8, 8)
fn integrate_lobe(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2f(id.xy) * TABLE_STEP;
    let cosine = max(place.x * place.x, 1e-3);
    let to_eye = vec3f(sqrt(1.0 - min(cosine * cosine, 1.0)), 0.0, cosine);
    var sum = vec2f(0.0);
    for (var index = 0u; index < TABLE_SAMPLES; index++) {
        let mirror = sample_ggx(fraction_of(sobol_point(index)) + 0.5 / f32(TABLE_SAMPLES), place.y);
        let light = max(reflect(-to_eye, mirror).z, 1e-9);
        let masking = vec2f(smith_masking(light, cosine, masking_k(place.y, false)), smith_masking(light, cosine, masking_k(place.y, true)));
        sum += masking * max(dot(mirror, to_eye), 0.0) / (mirror.z * cosine);
    }
    textureStore(table_out, id.xy, vec4f(sum / f32(TABLE_SAMPLES), 0.0, 0.0));
}

// The mean of E, weighted by the cosine: the integral of 2μ · E dμ, where μ = x² makes 2μ dμ into 4x³ dx.
@compute @workgroup_size(8, 8)
fn average_rows(@builtin(global_invocation_id) id: vec3u) {
    var sum = vec3f(0.0);
    for (var column = 1; column < ALBEDO_TABLE_SIDE; column++) {
        let weight = f32(column * column * column) * select(1.0, 0.5, column == ALBEDO_TABLE_SIDE - 1);
        sum += weight * vec3f(textureLoad(unaveraged, vec2i(column, i32(id.y)), 0).xy, 1.0);
    }
    textureStore(table_out, id.xy, vec4f(textureLoad(unaveraged, id.xy, 0).xy, sum.xy / sum.z));
}
