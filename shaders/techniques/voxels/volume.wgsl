// The scene as lit voxels, with a chain of ever coarser levels (Crassin et al. 2011). A voxel looks different from each
// of its six sides, so that a wall is opaque across and clear along, and its two faces keep their own light.

import package::core::frame::frame;
import package::core::grid::place_in_grid;
import package::core::ray::{intersect_box, reciprocal};
import package::core::spaces::{centre_of, view_ray};

// Radiance times opacity, in units of `frame.voxels.light_unit`, and opacity. Six cubes lie one behind the other along
// z: for rays that travel along +x, −x, +y, −y, +z and −z.
@optional var voxels: texture_3d<f32>;
@optional var voxel_sampler: sampler;

fn sides_met(direction: vec3f) -> vec3f {
    return vec3f(0.0, 2.0, 4.0) + vec3f(direction < vec3f(0.0));
}

// A blend of eight voxels. `place` counts in the finest.
fn sample_voxels(place: vec3f, level: f32, side: f32) -> vec4f {
    let count = f32(frame.voxels.grid.counts.x);
    let margin = 0.5 * exp2(level);
    let z = clamp(place.z, margin, count - margin) + side * count;
    return textureSampleLevel(voxels, voxel_sampler, vec3f(place.xy, z / 6.0) / count, level);
}

// The view draws one level as cubes. Each gets a little light of its own, so that those in shadow can be seen.
fn voxel_seen_at(pixel: vec2i) -> vec3f {
    let level = frame.voxels.shown_level;
    let count = f32(frame.voxels.grid.counts.x) / exp2(level);
    let origin = place_in_grid(frame.voxels.grid, frame.camera.position) / exp2(level);
    let direction = normalize(view_ray(centre_of(pixel)));
    let inverse = reciprocal(direction);
    let span = intersect_box(origin, inverse, vec3f(0.0), vec3f(count));
    var cell = clamp(floor(origin + span.x * direction), vec3f(0.0), vec3f(count - 1.0));
    var entered = intersect_box(origin, inverse, cell, cell + 1.0).x;
    for (var crossings = 0.0; entered < span.y - 1e-3 && crossings < 3.0 * count; crossings += 1.0) {
        var seen = vec4f(0.0);
        for (var axis = 0; axis < 3; axis++) {
            seen += sample_voxels((cell + 0.5) * exp2(level), level, sides_met(direction)[axis]);
        }
        if seen.a > 0.2 && entered > 0.0 {
            let from_centre = abs(origin + entered * direction - cell - 0.5);
            let is_on_edge = dot(vec3f(from_centre > vec3f(0.44)), vec3f(1.0)) > 1.5;
            let own = 0.012 * dot(vec3f(from_centre > vec3f(0.499)), vec3f(0.6, 1.5, 1.0));
            return (seen.rgb / seen.a + own) * frame.voxels.light_unit * select(1.0, 0.7, is_on_edge);
        }
        let exits = (cell + vec3f(inverse > vec3f(0.0)) - origin) * inverse;
        entered = min(exits.x, min(exits.y, exits.z));
        cell += sign(inverse) * vec3f(exits == vec3f(entered));
    }
    return vec3f(0.0);
}
