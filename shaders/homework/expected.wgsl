// What right shading gives, to set beside a student's numbers.

import package::bounce::result::MarchResult;
import package::core::frame::PI;
import package::core::gbuffer::{albedo_at, has_surface, normal_at, position_at};
import package::core::spaces::{centre_of, is_on_screen, project, view_ray};
import package::generated::OUTCOME_HIT;
import package::homework::calls::MAX_BIAS;
import package::homework::host::{light_direction, light_irradiance, run};
import package::homework::watch::watched;
import package::lights::direct::visibility_at;

fn right_brdf(pixel: vec2i) -> vec3f {
    return albedo_at(pixel) / PI;
}

fn right_sunlight(pixel: vec2i) -> vec3f {
    return light_irradiance() * visibility_at(pixel);
}

fn right_direct(pixel: vec2i) -> vec3f {
    let cosine = max(dot(normal_at(pixel), normalize(light_direction())), 0.0);
    return select(vec3f(0.0), right_brdf(pixel) * cosine * right_sunlight(pixel), has_surface(pixel));
}

// Not a shadow ray, a mirror ray, or one of a second bounce.
fn is_sample_of_the_bounce(origin: vec3f, direction: vec3f) -> bool {
    let mirror = reflect(normalize(view_ray(centre_of(run.pixel))), normal_at(run.pixel));
    let is_special = max(dot(direction, mirror), dot(direction, normalize(light_direction()))) > 0.999999;
    return !is_special && distance(origin, position_at(run.pixel)) < MAX_BIAS;
}

// For the watched ray and its hit. The w is 0 if that cannot be known.
fn expected_contribution(result: MarchResult, theirs: vec3f) -> vec4f {
    let is_known = f32(is_sample_of_the_bounce(watched.origin, watched.direction));
    if result.outcome != OUTCOME_HIT {
        return vec4f(0.0, 0.0, 0.0, is_known);
    }
    // Rejecting such a hit is right too.
    let is_doubtful = dot(watched.direction, normal_at(result.pixel)) > 0.0 || !is_on_screen(project(watched.hit).xy);
    let light = right_direct(result.pixel) * f32(!is_doubtful || any(theirs != vec3f(0.0)));
    let cosine = max(dot(watched.direction, normal_at(run.pixel)), 0.0);
    let estimate = right_brdf(run.pixel) * cosine * light / max(watched.pdf, 1e-9);
    return vec4f(estimate, is_known * f32(watched.pdf > 0.0 || all(light == vec3f(0.0))));
}
