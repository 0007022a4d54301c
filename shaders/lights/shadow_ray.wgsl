// A light's visibility by real shadow rays.

import package::core::frame::{frame, is_on};
import package::lights::light_sample::LightSample;
import package::reference::bvh::{
    TRANSLUCENCY_FILTER, TRANSLUCENCY_RANDOM, TraceOptions, TriangleHit, trace_triangles, transmitted
};

// The sky never shines through the back of a roof.
fn shadow_options(sampled: LightSample, any_hit: bool, translucency: u32) -> TraceOptions {
    let backs_are_solid = is_on(frame.rays.backs_are_solid) || sampled.is_sky;
    return TraceOptions(sampled.distance, backs_are_solid, any_hit, false, true, sampled.passes, translucency);
}

// What blocks a light, if anything does.
fn shadow_ray(position: vec3f, sampled: LightSample, any_hit: bool) -> TriangleHit {
    return trace_triangles(position, sampled.direction, shadow_options(sampled, any_hit, TRANSLUCENCY_RANDOM));
}

// The share of a light that arrives, tinted by any glass on its way. A sample that brings no light costs no ray.
fn traced_visibility(position: vec3f, sampled: LightSample) -> vec3f {
    var options = shadow_options(sampled, true, TRANSLUCENCY_FILTER);
    options.max_distance = select(-1.0, options.max_distance, any(sampled.irradiance > vec3f(0.0)));
    let is_blocked = trace_triangles(position, sampled.direction, options).found;
    return select(transmitted, vec3f(0.0), is_blocked);
}
