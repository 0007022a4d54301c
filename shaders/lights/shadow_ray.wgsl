// A light's visibility by real shadow rays.

import package::core::frame::{frame, is_on};
import package::lights::light_sample::LightSample;
import package::reference::bvh::{TraceOptions, TriangleHit, trace_triangles};

fn shadow_ray(position: vec3f, sampled: LightSample, any_hit: bool) -> TriangleHit {
    let options = TraceOptions(sampled.distance, is_on(frame.rays.backs_are_solid), any_hit, false, true, sampled.passes);
    return trace_triangles(position, sampled.direction, options);
}
