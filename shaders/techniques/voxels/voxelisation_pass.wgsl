// Fills the voxels. Rays run through every column along each axis, and each surface that one meets adds its direct light
// to its voxel, for both ways along that axis.

import package::core::frame::frame;
import package::core::grid::{cell_index, place_in_grid, unit_axis};
import package::core::precomputation::precomputation;
import package::core::random::path_seed;
import package::core::ray::Ray;
import package::generated::VOXEL_SAMPLES;
import package::reference::bvh::TriangleHit;
import package::reference::columns::{MAX_COLUMN_HITS, column_ray, has_solid_back, is_column_of, next_in_column};
import package::reference::hit::is_back;
import package::techniques::path_tracing::path::path_radiance;

// Four 16-bit floats for each side of each voxel. Only one column's invocation writes to each.
var<storage, read_write> voxel_sums: array<vec2u>;

fn sum_index(cell: vec3i, side: i32) -> i32 {
    return cell_index(frame.voxels.grid, cell + vec3i(0, 0, side * frame.voxels.grid.counts.z));
}

fn voxel_sum(index: i32) -> vec4f {
    return vec4f(unpack2x16float(voxel_sums[index].x), unpack2x16float(voxel_sums[index].y));
}

fn set_voxel_sum(index: i32, sum: vec4f) {
    voxel_sums[index] = vec2u(pack2x16float(sum.xy), pack2x16float(sum.zw));
}

// The light that a ray along `direction` brings back from a hit, and an opacity of 1, as one sample's share.
fn voxel_share(hit: TriangleHit, position: vec3f, direction: vec3f, seed: u32) -> vec4f {
    let light = path_radiance(Ray(position, direction, seed), TriangleHit(true, 0.0, hit.triangle, hit.weights));
    return vec4f(min(light / frame.voxels.light_unit, vec3f(1e4)), 1.0) / f32(VOXEL_SAMPLES);
}

@compute @workgroup_size(8, 8)
fn fill_columns(@builtin(global_invocation_id) id: vec3u) {
    let grid = frame.voxels.grid;
    let sample = precomputation.step;
    let ray = column_ray(grid, id, fract((vec2f(1.0, 3.0) * f32(sample) + 0.5) / f32(VOXEL_SAMPLES)));
    if !is_column_of(grid, id) {
        return;
    }
    // For each way, the voxel that was last added to. For the second, also what that held before.
    var last = vec2i(-1);
    var before = vec4f(0.0);
    var has_entered = false;
    var hit = next_in_column(grid, ray, 0.0);
    for (var count = 0; count < MAX_COLUMN_HITS && hit.found; count++) {
        let next = next_in_column(grid, ray, hit.distance);
        let position = ray.origin + hit.distance * ray.direction;
        let cell = clamp(vec3i(place_in_grid(grid, position)), vec3i(0), grid.counts - 1);
        // No ray meets the inside of a solid, and filtering would mix its darkness into the outside.
        let is_inside = vec2(has_entered, next.found && is_back(next, ray.direction));
        for (var way = 0; way < 2; way++) {
            let direction = ray.direction * f32(1 - 2 * way);
            let index = sum_index(cell, 2 * i32(id.z) + way);
            // Of several surfaces in one voxel, a ray meets the first: along +x the first found, and along −x the last.
            if (is_back(hit, direction) && (is_inside[way] || !has_solid_back(hit))) || (way == 0 && index == last.x) {
                continue;
            }
            before = select(voxel_sum(index), before, way == 0 || index == last.y);
            last[way] = index;
            let added = voxel_share(hit, position, direction, path_seed(vec2i(index, count), sample));
            set_voxel_sum(index, select(before, voxel_sum(index), way == 0) + added);
        }
        has_entered = !is_back(hit, ray.direction);
        hit = next;
    }
}

var level_out: texture_storage_3d<rgba16float, write>;

@compute @workgroup_size(8, 4, 2)
fn store_finest(@builtin(global_invocation_id) id: vec3u) {
    textureStore(level_out, id, voxel_sum(sum_index(vec3i(id), 0)));
}

var finer_level: texture_3d<f32>;

// A side of a coarser voxel is the mean of four pairs of finer ones, each pair seen front to back.
@compute @workgroup_size(8, 4, 2)
fn coarsen(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(level_out);
    if any(id >= size) {
        return;
    }
    let side = i32(id.z / size.x);
    let along = vec3i(unit_axis(side / 2));
    var mean = vec4f(0.0);
    for (var pair = 0; pair < 4; pair++) {
        let first = 2 * vec3i(id) + (pair & 1) * along.zxy + (pair >> 1u) * along.yzx;
        let near = textureLoad(finer_level, first + (side & 1) * along, 0);
        let far = textureLoad(finer_level, first + (1 - (side & 1)) * along, 0);
        mean += 0.25 * (near + far * saturate((1.0 - near.a) / max(far.a, 1e-4)));
    }
    textureStore(level_out, id, mean);
}
