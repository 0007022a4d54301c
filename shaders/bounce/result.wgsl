// What every march gives back.

import package::core::ray::Ray;
import package::lights::environment::environment::miss_radiance;

struct MarchResult {
    outcome: u32,
    distance: f32, // to where it stopped
    pixel: vec2i, // the surface that it met; −1 if it met none on screen
    radiance: vec3f, // the light that it brings back
}

fn missed(ray: Ray, outcome: u32, distance: f32) -> MarchResult {
    return MarchResult(outcome, distance, vec2i(-1), miss_radiance(ray.direction));
}
