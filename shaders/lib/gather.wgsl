// One ray's estimate of a pixel's bounce light. The picture and the probe both call this.

// Each pixel's mean over its rays so far.
@group(0) @binding(40) var<storage, read_write> indirect_light: array<vec4f>;

// The depth buffer is a staircase whose steps stand up to √½ of a pixel's width off the true
// surface. A ray that starts above them cannot hit the surface that it leaves.
const LIFT_IN_PIXELS = 0.75;

struct GatheredRay {
    origin: vec3f,
    pdf: f32,
    direction: vec3f,
    cos_theta: f32,
    radiance: vec3f, // what arrives along the ray
    outcome: u32,
    contribution: vec3f,
    hit_pixel: vec2i,
}

fn gather_ray(pixel: vec2i, ray_number: u32) -> GatheredRay {
    let random = random_pair(bounce.sequence, pixel, ray_number);
    let incoming = normalize(sight_line(centre_of(pixel)));
    let drawn = sample_direction(bounce.sampling, normal_at(pixel), incoming, random);
    let ray = Ray(ray_origin(pixel), drawn.direction);

    let result = march_linear(ray);
    var radiance = vec3f(0.0);
    if result.outcome == OUTCOME_HIT {
        radiance = direct_at(result.pixel);
    }

    let contribution = estimate(albedo_at(pixel), drawn, radiance);
    return GatheredRay(
        ray.origin, drawn.pdf, ray.direction, drawn.cos_theta, radiance, result.outcome, contribution, result.pixel,
    );
}

fn ray_origin(pixel: vec2i) -> vec3f {
    let lift = select(0.0, LIFT_IN_PIXELS * pixel_width(depth_at(pixel)), is_on(bounce.lift));
    return position_at(pixel) + lift * face_normal_at(pixel);
}

// f · cos θ · L / pdf. Dividing by the pdf makes up for drawing some directions more than others.
fn estimate(albedo: vec3f, drawn: DirectionSample, radiance: vec3f) -> vec3f {
    if bounce.sampling == SAMPLING_MIRROR {
        return albedo * radiance;
    }
    return lambert_brdf(albedo) * drawn.cos_theta * radiance / drawn.pdf;
}
