// One ray's estimate of a pixel's bounce light. The picture and the probe both call this.

// Each pixel's mean over its rays so far, before its albedo tints it, and their mean squared brightness.
@group(0) @binding(40) var<storage, read_write> indirect_light: array<vec4f>;

fn bounce_at(pixel: vec2i) -> vec3f {
    return albedo_at(pixel) * indirect_light[index_of(pixel)].rgb;
}

struct GatheredRay {
    origin: vec3f,
    pdf: f32,
    direction: vec3f,
    cos_theta: f32,
    radiance: vec3f, // what arrives along the ray
    outcome: u32,
    contribution: vec3f,
    distance: f32, // to where the march stopped
    hit_pixel: vec2i,
}

fn gather_ray(pixel: vec2i, ray_number: u32) -> GatheredRay {
    let drawn = aim(pixel, ray_number);
    let ray = Ray(ray_origin(pixel), drawn.direction, path_seed(pixel, ray_number));
    return gathered(pixel, ray, drawn, march(ray));
}

fn aim(pixel: vec2i, ray_number: u32) -> DirectionSample {
    let random = random_pair(frame.bounce.sequence, pixel, ray_number);
    let incoming = normalize(sight_line(centre_of(pixel)));
    var drawn = sample_direction(frame.bounce.sampling, normal_at(pixel), incoming, random);
    if is_on(frame.mistakes.no_turn) && frame.bounce.sampling != SAMPLING_MIRROR {
        drawn.direction = local_of(drawn.direction, normal_at(pixel));
    }
    return drawn;
}

fn gathered(pixel: vec2i, ray: Ray, drawn: DirectionSample, result: MarchResult) -> GatheredRay {
    let contribution = estimate(albedo_at(pixel), drawn, result.radiance);
    return GatheredRay(
        ray.origin, drawn.pdf, ray.direction, drawn.cos_theta, result.radiance, result.outcome,
        contribution, result.distance, result.pixel,
    );
}

// Each method gets a pipeline of its own, with the others compiled out.
override METHOD: u32 = METHOD_HIZ;

fn march(ray: Ray) -> MarchResult {
    switch METHOD {
        case METHOD_DDA: { return march_dda(ray); }
        case METHOD_LINEAR: { return march_linear(ray); }
        case METHOD_RAYTRACED: { return march_raytraced(ray); }
        default: { return march_hiz(ray); }
    }
}

// The depth buffer is a staircase: each pixel is a flat step that faces the camera. On a slanted
// surface the steps' corners stand proud of it, and a ray must start above them not to hit one.
fn ray_origin(pixel: vec2i) -> vec3f {
    let normal = face_normal_at(pixel);
    let corner_height = 0.5 * (abs(dot(normal, frame.camera.right)) + abs(dot(normal, frame.camera.up)));
    let lift = select(0.0, corner_height + LEAST_LIFT, is_on(frame.bounce.lift));
    return position_at(pixel) + lift * pixel_width(depth_at(pixel)) * normal;
}

// f · cos θ · L / pdf. Dividing by the pdf makes up for drawing some directions more than others.
fn estimate(albedo: vec3f, drawn: DirectionSample, radiance: vec3f) -> vec3f {
    if frame.bounce.sampling == SAMPLING_MIRROR {
        return albedo * radiance;
    }
    let reflected = lambert_brdf(albedo) * drawn.cos_theta * radiance;
    if is_on(frame.mistakes.no_pdf) {
        return reflected;
    }
    return reflected / drawn.pdf;
}
