// Voxel cone tracing: a cone gathers light front to back, from coarser voxels as it widens, until it is opaque.

import package::bounce::result::MarchResult;
import package::bounce::sample::shade_ray;
import package::core::frame::frame;
import package::core::gbuffer::{face_normal_at, normal_at, position_at};
import package::core::grid::place_in_grid;
import package::core::ray::{Ray, intersect_box, ray_origin, reciprocal};
import package::core::sampling::{DirectionSample, cosine_pdf, sample_cosine, world_from_local};
import package::core::trace_log::record_step;
import package::generated::{FINDING_VOXEL, GatheredRay, OUTCOME_ESCAPED, OUTCOME_HIT};
import package::reference::bvh::step_at;
import package::techniques::voxels::volume::{sample_voxels, sides_met};

fn without_own(side: vec4f, own_opacity: f32) -> vec4f {
    return side * saturate(1.0 - own_opacity / max(side.a, 1e-4));
}

// `spread` is the cone's width over its length, and `start` is in scene units.
fn trace_cone(pixel: vec2i, ray: Ray, spread: f32, start: f32) -> MarchResult {
    let grid = frame.voxels.grid;
    let surface = place_in_grid(grid, position_at(pixel));
    let normal = face_normal_at(pixel);
    let span = intersect_box(surface, reciprocal(ray.direction), vec3f(0.0), vec3f(grid.counts));
    let sides = sides_met(ray.direction);
    var travelled = max(start / grid.cell, span.x);
    var gathered = vec4f(0.0);
    while travelled < span.y && gathered.a < 0.97 {
        let level = min(floor(log2(max(travelled * spread, 1.0))), frame.voxels.top_level);
        let size = exp2(level);
        let place = surface + (travelled + 0.5 * size) * ray.direction;
        // The pixel's own surface, and whatever lies behind it, must not shadow it.
        let own_voxel = (floor(surface / size) + 0.5) * size;
        let own = saturate(1.0 - dot(place - own_voxel, normal) / size) * abs(normal);

        // A step meets as much of each side as it advances along that axis.
        let met = mat3x4f(
            without_own(sample_voxels(place, level, sides.x), own.x),
            without_own(sample_voxels(place, level, sides.y), own.y),
            without_own(sample_voxels(place, level, sides.z), own.z),
        ) * abs(ray.direction);
        // Filtering spreads a wall over two steps, whose opacities must add up to 1 for it to be tight.
        gathered += met * min(1.0, (1.0 - gathered.a) / max(met.a, 1e-4));
        travelled += size;

        var step = step_at(ray.origin, ray.direction, (travelled - 0.5 * size) * grid.cell, FINDING_VOXEL);
        step.level = u32(level);
        step.opacity = gathered.a;
        record_step(step);
    }
    let outcome = select(OUTCOME_ESCAPED, OUTCOME_HIT, gathered.a > 0.5);
    return MarchResult(outcome, max(travelled - 0.5, 0.0) * grid.cell, vec2i(-1), gathered.rgb * frame.voxels.light_unit);
}

// The cones lie on a spiral, and each has an equal share of the cosine-weighted hemisphere.
fn gather_cone(pixel: vec2i, ray_number: u32) -> GatheredRay {
    let number = f32(ray_number % frame.voxels.cones);
    let local = sample_cosine(vec2f((number + 0.5) / f32(frame.voxels.cones), 0.618034 * number));
    let ray = Ray(ray_origin(pixel), world_from_local(normal_at(pixel)) * local, 0u);
    let result = trace_cone(pixel, ray, frame.voxels.spread, 0.0);
    return shade_ray(pixel, ray, DirectionSample(ray.direction, local.z, cosine_pdf(local.z)), result);
}
