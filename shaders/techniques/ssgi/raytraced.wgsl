// The truth: the same ray, through the real triangles. It knows nothing of the screen's limits.

import package::bounce::result::{MarchResult, missed};
import package::core::frame::frame;
import package::core::ray::{Ray, intersect_box, reciprocal};
import package::core::spaces::{pixel_under, project};
import package::core::trace_log::RECORDING;
import package::generated::{FATE_VISIBLE, FINDING_OUTSIDE_SCENE, FINDING_TRIANGLE, OUTCOME_ESCAPED, OUTCOME_HIT};
import package::reference::bvh::record_point;
import package::reference::hit::{fate_of, first_hit};
import package::techniques::path_tracing::path::path_radiance;

fn march_raytraced(ray: Ray) -> MarchResult {
    let hit = first_hit(ray, true);
    if !hit.found {
        let reach = intersect_box(ray.origin, reciprocal(ray.direction), frame.camera.scene_min, frame.camera.scene_max).y;
        record_point(ray.origin, ray.direction, reach, FINDING_OUTSIDE_SCENE);
        return missed(ray, OUTCOME_ESCAPED, reach);
    }
    record_point(ray.origin, ray.direction, hit.distance, FINDING_TRIANGLE);
    var pixel = vec2i(-1);
    if RECORDING && fate_of(ray, hit) == FATE_VISIBLE {
        pixel = pixel_under(project(ray.origin + hit.distance * ray.direction).xy);
    }
    return MarchResult(OUTCOME_HIT, hit.distance, pixel, path_radiance(ray, hit));
}
