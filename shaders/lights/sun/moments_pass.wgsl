// Builds VSSM's summed-area table (Crow 1984): along each row, and then down each column.

import package::lights::sun::shadow_map::any_shadow_depth_at;
import package::lights::sun::soft_shadow::{MOMENT_UNIT, texels_per_cell};

var sums_out: texture_storage_2d<rg32uint, write>;
var partial_sums: texture_2d<u32>;

// Unlike comparisons, moments may be averaged, so a cell stands for several texels.
@compute @workgroup_size(8, 8)
fn of_cells(@builtin(global_invocation_id) id: vec3u) {
    let side = i32(texels_per_cell());
    var sum = vec2f(0.0);
    for (var texel = 0; texel < side * side; texel++) {
        let depth = any_shadow_depth_at(vec2i(id.xy) * side + vec2i(texel % side, texel / side));
        sum += vec2f(depth, depth * depth);
    }
    if all(id.xy < textureDimensions(sums_out)) {
        textureStore(sums_out, id.xy, vec4u(vec2u(round(sum * MOMENT_UNIT / f32(side * side))), 0u, 0u));
    }
}

// Writes its result transposed, so that running it twice sums both ways.
@compute @workgroup_size(64)
fn along_rows(@builtin(global_invocation_id) id: vec3u) {
    let side = textureDimensions(sums_out).x;
    var sum = vec4u(0u);
    for (var column = 0u; column < side && id.x < side; column++) {
        textureStore(sums_out, vec2u(id.x, column), sum);
        sum += textureLoad(partial_sums, vec2u(column, id.x), 0);
    }
}
