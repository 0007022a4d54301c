// One ray's estimate of a pixel's bounce light. The picture and the probe both call this.

// Each pixel's mean over its rays so far, before its albedo tints it, and their mean squared brightness.
@group(0) @binding(40) var<storage, read_write> indirect_light: array<vec4f>;

// The part that a denoiser must not blur, while surfaces are glossy.
@group(0) @binding(43) var<storage, read_write> sharp_reflections: array<vec4f>;

// Compiles gloss and the environment out, for a picture whose rays meet neither.
override PLAIN_RAYS: bool = false;

fn is_glossy() -> bool {
    return !PLAIN_RAYS && frame.shading.model == MODEL_COOK_TORRANCE && frame.bounce.sampling != SAMPLING_MIRROR;
}

// Even a black surface has a sheen.
fn tint_at(pixel: vec2i) -> vec3f {
    return max(albedo_at(pixel), vec3f(select(0.0, 0.04, is_glossy())));
}

fn sharp_reflection_at(pixel: vec2i) -> vec3f {
    return select(vec3f(0.0), sharp_reflections[select(0, index_of(pixel), is_glossy())].rgb, is_glossy());
}

fn bounce_at(pixel: vec2i) -> vec3f {
    return tint_at(pixel) * indirect_light[index_of(pixel)].rgb + sharp_reflection_at(pixel);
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
    if is_glossy() {
        drawn = sample_glossy(surface_at(pixel), random);
    }
    if is_on(frame.mistakes.no_turn) && frame.bounce.sampling != SAMPLING_MIRROR {
        drawn.direction = local_of(drawn.direction, normal_at(pixel));
    }
    return drawn;
}

fn gathered(pixel: vec2i, ray: Ray, drawn: DirectionSample, result: MarchResult) -> GatheredRay {
    let contribution = estimate_at(pixel, drawn, result.radiance);
    return GatheredRay(
        ray.origin, drawn.pdf, ray.direction, drawn.cos_theta, result.radiance, result.outcome,
        contribution, result.distance, result.pixel,
    );
}

// `march(ray)` calls this method's `march_NAME`. Each gets a pipeline of its own, with the others compiled out.
override METHOD: u32 = METHOD_HIZ;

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

// The same for any model. `sharp` is the part that smooth lobes reflect.
struct Reflected {
    untinted: vec3f,
    sharp: vec3f,
}

fn reflected_at(pixel: vec2i, drawn: DirectionSample, radiance: vec3f) -> Reflected {
    let white = estimate(vec3f(1.0), drawn, radiance);
    if PLAIN_RAYS || frame.bounce.sampling == SAMPLING_MIRROR {
        return Reflected(white, vec3f(0.0));
    }
    let surface = surface_at(pixel);
    if !is_glossy() {
        return Reflected(diffuse_albedo(white, surface.finish), vec3f(0.0));
    }
    let lobes = surface_brdf(surface, drawn.direction, false);
    let light = white / lambert_brdf(vec3f(1.0));
    let finish = surface.finish;
    let blur = smoothstep(0.15, 0.5, select(finish.roughness, min(finish.roughness, finish.coat_roughness), finish.coat > 0.0));
    return Reflected((lobes.diffuse + blur * lobes.specular) * light / tint_at(pixel), (1.0 - blur) * lobes.specular * light);
}

fn estimate_at(pixel: vec2i, drawn: DirectionSample, radiance: vec3f) -> vec3f {
    let reflected = reflected_at(pixel, drawn, radiance);
    return tint_at(pixel) * reflected.untinted + reflected.sharp;
}
