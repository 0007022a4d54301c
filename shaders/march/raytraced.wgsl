// The truth: the same ray, through the real triangles. It knows nothing of the screen's limits.

fn march_raytraced(ray: Ray) -> MarchResult {
    let hit = first_hit(ray, true);
    if !hit.found {
        let reach = box_crossing(ray.origin, reciprocal(ray.direction), frame.camera.scene_min, frame.camera.scene_max).y;
        record_point(ray.origin, ray.direction, reach, FINDING_OUTSIDE_SCENE);
        return missed(ray, OUTCOME_ESCAPED, reach);
    }
    record_point(ray.origin, ray.direction, hit.distance, FINDING_TRIANGLE);
    var pixel = vec2i(-1);
    if RECORDING && fate_of(ray, hit) == FATE_VISIBLE {
        pixel = pixel_under(project(ray.origin + hit.distance * ray.direction).xy);
    }
    return MarchResult(OUTCOME_HIT, hit.distance, pixel, light_along_path(ray, hit));
}

fn first_hit(ray: Ray, is_logged: bool) -> TriangleHit {
    return trace_triangles(ray.origin, ray.direction, Query(INFINITELY_FAR, is_on(frame.sun.backs_cast_shadows), false, is_logged));
}

// The light that comes back along a ray: the sunlight where it hits, and then, for each further
// bounce, the sunlight where one more ray from there hits.
fn light_along_path(first_ray: Ray, first: TriangleHit) -> vec3f {
    var ray = first_ray;
    var hit = first;
    var radiance = vec3f(0.0);
    var carried = vec3f(1.0);
    for (var depth = 1u; hit.found; depth++) {
        let albedo = colour_of_hit(hit).rgb;
        let face_normal = face_normal_of_hit(hit, ray.direction);
        let normal = normal_of_hit(hit, face_normal);
        let position = ray.origin + hit.distance * ray.direction + geometry.nudge * face_normal;
        let finish = finish_of_hit(hit, albedo);
        radiance += carried * light_sent_on(albedo, normal, finish, true_visibility(position, normal, white_pair(~ray.seed, depth)));

        if depth == frame.bounce.bounces {
            break;
        }
        let drawn = sample_direction(frame.bounce.sampling, normal, ray.direction, white_pair(ray.seed, depth));
        carried = estimate(diffuse_albedo(albedo, finish), drawn, carried);
        ray = Ray(position, drawn.direction, ray.seed);
        hit = first_hit(ray, false);
    }
    return radiance + select(carried * light_of_a_miss(ray.direction), vec3f(0.0), hit.found);
}

// A real shadow ray, toward a random point of the sun's disc.
fn shadow_ray(position: vec3f, random: vec2f, any_will_do: bool) -> TriangleHit {
    let on_disc = around_z(frame.sun.spread * sqrt(random.x), 1.0, random.y);
    let direction = normalize(world_from_local(frame.sun.to_sun) * on_disc);
    return trace_triangles(position, direction, Query(INFINITELY_FAR, is_on(frame.sun.backs_cast_shadows), any_will_do, false));
}

fn true_visibility(position: vec3f, normal: vec3f, random: vec2f) -> f32 {
    if !is_on(frame.sun.casts_shadows) || sun_cosine(normal) == 0.0 {
        return 1.0;
    }
    return f32(!shadow_ray(position, random, true).found);
}

// Just above a pixel's surface.
fn true_origin(pixel: vec2i) -> vec3f {
    return position_at(pixel) + (LEAST_LIFT * pixel_width(depth_at(pixel)) + geometry.nudge) * face_normal_at(pixel);
}

// Whether the camera sees the place where a true ray lands, and if not, why not.
fn fate_of(ray: Ray, hit: TriangleHit) -> u32 {
    if !hit.found {
        return FATE_ESCAPED;
    }
    let face_normal = face_normal_of_hit(hit, ray.direction);
    let position = ray.origin + hit.distance * ray.direction + geometry.nudge * face_normal;
    let seen = project(position);
    if seen.z < frame.camera.near || !is_on_screen(seen.xy) {
        return FATE_OFF_SCREEN;
    }
    let sight = (position - frame.camera.position) / seen.z;
    let is_drawn = !is_back(hit, ray.direction) || (triangles[hit.triangle].look & LOOK_TWO_SIDED) != 0u;
    if dot(face_normal, sight) >= 0.0 || !is_drawn || seen_along(sight, seen.z * 0.9999).found {
        return FATE_HIDDEN;
    }
    return FATE_VISIBLE;
}

fn is_back(hit: TriangleHit, direction: vec3f) -> bool {
    let triangle = triangles[hit.triangle];
    return dot(cross(triangle.edge_1, triangle.edge_2), direction) > 0.0;
}
