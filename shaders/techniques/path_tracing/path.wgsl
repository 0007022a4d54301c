// Path tracing (Kajiya 1986): the light along a ray through the real triangles. It is the truth that the other
// techniques are held against, and what a bake is made of.

import package::core::estimator::estimate_as_set;
import package::core::frame::frame;
import package::core::random::white_pair;
import package::core::ray::Ray;
import package::core::sampling::sample_direction;
import package::lights::environment::environment::miss_radiance;
import package::lights::light::{diffuse_radiance, traced_irradiance};
import package::reference::bvh::{
    TriangleHit, bvh_info, colour_of_hit, face_normal_of_hit, material_of_hit, normal_of_hit
};
import package::reference::hit::first_hit;

// The light that comes back along a ray: the direct light where it hits, and then, for each further
// bounce, the direct light where one more ray from there hits.
fn path_radiance(first_ray: Ray, first: TriangleHit) -> vec3f {
    var ray = first_ray;
    var hit = first;
    var radiance = vec3f(0.0);
    var throughput = vec3f(1.0);
    for (var depth = 1u; hit.found; depth++) {
        let albedo = colour_of_hit(hit).rgb;
        let face_normal = face_normal_of_hit(hit, ray.direction);
        let normal = normal_of_hit(hit, face_normal);
        let position = ray.origin + hit.distance * ray.direction + bvh_info.ray_epsilon * face_normal;
        let material = material_of_hit(hit, albedo);
        let irradiance = traced_irradiance(position, normal, white_pair(~ray.seed, depth));
        radiance += throughput * diffuse_radiance(albedo, material, irradiance);

        if depth == frame.rays.bounces {
            break;
        }
        let sampled = sample_direction(frame.rays.sampling, normal, ray.direction, white_pair(ray.seed, depth));
        throughput = estimate_as_set(albedo, sampled, throughput);
        ray = Ray(position, sampled.direction, ray.seed);
        hit = first_hit(ray, false);
    }
    return radiance + select(throughput * miss_radiance(ray.direction), vec3f(0.0), hit.found);
}
