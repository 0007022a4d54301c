// The record of one pixel's shadow test, and the real shadow rays that it is judged by.

import package::core::gbuffer::face_normal_at;
import package::core::probe::probe;
import package::core::random::pixel_seed;
import package::core::sobol::sobol_pair;
import package::generated::{INFINITELY_FAR, SHADOW_RAYS, ShadowRecord};
import package::lights::chosen::sample_chosen;
import package::lights::shadow_ray::shadow_ray;
import package::reference::bvh::{NO_OBJECT, TriangleHit, object_of};
import package::reference::hit::true_origin;

const RIGHT_WITHIN = 0.12; // of the light

var<storage, read_write> test: ShadowRecord;

var<workgroup> hits: array<TriangleHit, SHADOW_RAYS>;
var<workgroup> faces_the_light: array<f32, SHADOW_RAYS>;

// Each lane of a workgroup casts one, and the first records the truth.
@compute @workgroup_size(SHADOW_RAYS)
fn cast_test_rays(@builtin(local_invocation_index) lane: u32) {
    let origin = true_origin(probe.pixel);
    let sampled = sample_chosen(origin, face_normal_at(probe.pixel), sobol_pair(pixel_seed(probe.pixel), lane));
    hits[lane] = shadow_ray(origin, sampled, false);
    faces_the_light[lane] = sampled.irradiance.x;
    workgroupBarrier();
    if lane > 0u {
        return;
    }
    var nearest = TriangleHit(false, INFINITELY_FAR, 0u, vec2f(0.0));
    var lit = 0.0;
    for (var ray = 0u; ray < SHADOW_RAYS; ray++) {
        lit += f32(!hits[ray].found) * faces_the_light[ray];
        if hits[ray].found && hits[ray].distance < nearest.distance {
            nearest = hits[ray];
        }
    }
    test.true_visibility = lit / f32(SHADOW_RAYS);
    test.blocker = select(NO_OBJECT, object_of(nearest), nearest.found);
    test.blocker_distance = nearest.distance;
}
