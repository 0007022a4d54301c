// What the grader sees of a student's shader, on a sparse grid of pixels.

struct Examination {
    spacing: u32,
    columns: u32,
    first: u32,
    end: u32,
}

@group(0) @binding(100) var<uniform> examination: Examination;

struct Sight {
    albedo: vec3f,
    visibility: f32,
    normal: vec3f,
    sun_cosine: f32,
}

fn sight_of(pixel: vec2i) -> Sight {
    return Sight(albedo_at(pixel), visibility_at(pixel), normal_at(pixel), sun_cosine(normal_at(pixel)));
}

// One of their rays, answered by our march.
struct Answered {
    direction: vec3f,
    distance: f32, // 0 if it missed
    lands_on: Sight,
}

struct LightingRecord {
    pixel: vec2i,
    calls: u32,
    flags: u32, // 1: a surface, 2: NaN, 4: its last ray repeats the one before, 8: hits lead to more rays
    surface: Sight,
    incoming: vec3f,
    direct: vec3f,
    terms: vec3f,
    lit: vec3f,
    our_bounce: vec3f, // from one ray
    rays: array<Answered, 2>,
}

@group(0) @binding(101) var<storage, read_write> lighting_log: array<LightingRecord>;

fn examined_pixel(index: u32) -> vec2i {
    return vec2i(vec2u(index % examination.columns, index / examination.columns) * examination.spacing + examination.spacing / 2u);
}

// Their march never runs here, so a fault in it cannot be taken for one in their lighting.
@compute @workgroup_size(64)
fn examine_lighting(@builtin(global_invocation_id) id: vec3u) {
    let index = examination.first + id.x;
    let pixel = examined_pixel(index);
    if index >= examination.end || !has_surface(pixel) || is_given_up() {
        return;
    }
    var record: LightingRecord;
    var answers: array<vec4f, 2>;
    for (var attempt = 0u; attempt < 3u; attempt++) {
        record.lit = run_main(pixel, 0u, Plan(0u, attempt, vec3f(0.0), answers));
        if attempt == 0u {
            record.direct = record.lit;
            record.calls = calls;
            record.flags = 1u + 4u * u32(repeats_its_ray);
        }
        record.flags |= 2u * u32(run.has_nan || has_nan_direction) + 8u * u32(calls > record.calls);
        let is_theirs = attempt < min(calls, 2u) && (record.flags & 2u) == 0u;
        let ours = sample_direction(SAMPLING_COSINE, normal_at(pixel), vec3f(0.0), sobol_pair(0u, index));
        let direction = select(ours.direction, watched.direction, is_theirs);
        let result = march_hiz(Ray(ray_origin(pixel), direction, 0u));
        record.our_bounce = albedo_at(pixel) * result.radiance;
        if is_theirs {
            let is_hit = result.outcome == OUTCOME_HIT && dot(direction, face_normal_at(pixel)) > 0.0;
            let hit = max(result.pixel, vec2i(0));
            answers[attempt] = vec4f(position_at(hit), f32(is_hit));
            record.rays[attempt] = Answered(direction, select(0.0, result.distance, is_hit), sight_of(hit));
        }
    }
    record.pixel = pixel;
    record.surface = sight_of(pixel);
    record.incoming = normalize(sight_line(centre_of(pixel)));
    let uv = centre_of(pixel) / frame.camera.size;
    begin_run(pixel, 0u, plain_plan(0u, 0u));
    record.terms = their_lab_terms(frame.sun.to_sun, -record.incoming, vec2f(uv.x, 1.0 - uv.y));
    lighting_log[index] = record;
}

struct MarchRecord {
    pixel: vec2i,
    flags: u32, // 1: a surface, 2: it hit, 4: off screen, 8: it stopped on its own surface, 16: `main` took light, 32: its own way
    reads: u32,
    distance: f32,
    last_read: f32, // along the ray
    stride: f32,
    first_far_behind: f32,
    facing: f32, // the ray against the normal of what it hit
    light_there: f32,
    outcome: u32,
    true_distance: f32, // to where our march hits; 0 if it does not
}

@group(0) @binding(102) var<storage, read_write> march_log: array<MarchRecord>;

@compute @workgroup_size(64)
fn examine_march(@builtin(global_invocation_id) id: vec3u) {
    let index = examination.first + id.x;
    let pixel = examined_pixel(index);
    if index >= examination.end || !has_surface(pixel) || is_given_up() {
        return;
    }
    let normal = face_normal_at(pixel);
    let drawn = sample_direction(SAMPLING_UNIFORM, normal, vec3f(0.0), white_pair(index, 0u)).direction;
    let unlit = run_main(pixel, 0u, plain_plan(0u, 0u));
    // Half keep the way that `main` chose, since it may test the hit against that.
    let is_its_own_way = index % 2u == 0u && calls > 0u && !has_nan_direction && dot(watched.direction, normal) > 0.0;
    let direction = select(drawn, watched.direction, is_its_own_way);
    let lit = march_along(pixel, 0u, direction);
    let result = watched_result();
    let ours = march_hiz(Ray(ray_origin(pixel), direction, 0u));

    let is_hit = result.outcome == OUTCOME_HIT;
    // The point that it hands back may be the GBuffer's, which is always on screen.
    let seen = select(project(watched.hit), vec3f(watched.last.screen, watched.last.ray_depth), watched.reads > 0u);
    let is_off_screen = seen.z <= 0.0 || any(abs(seen.xy - 0.5 * frame.camera.size) > 0.5 * frame.camera.size + 2.0);
    let stop = select(pixel_under(watched.last.screen), result.pixel, is_hit);
    let is_stopped = is_hit || (watched.reads > 0u && watched.last.ray_depth > watched.last.scene_depth - 1e-4);
    let is_at_once = is_hit && result.distance < 0.02 && ours.distance > 0.1;
    let is_own = is_at_once || (is_stopped && has_surface(stop) && dot(face_normal_at(stop), normal) > 0.999
        && abs(dot(position_at(stop) - position_at(pixel), normal)) < 0.01
        && abs(dot(watched.origin + result.distance * direction - position_at(pixel), normal)) < 0.03
        && !(is_hit && is_off_screen) && is_on_screen(watched.last.screen));
    let took_light = brightness(lit - unlit) > 1e-6;
    let flags = 1u + 2u * u32(is_hit) + 4u * u32(is_hit && is_off_screen) + 8u * u32(is_own) + 16u * u32(took_light)
        + 32u * u32(is_its_own_way);
    march_log[index] = MarchRecord(
        pixel, flags, watched.reads, result.distance, watched.last.distance, watched.stride, watched.first_far_behind,
        select(0.0, dot(direction, face_normal_at(stop)), has_surface(stop)), brightness(direct_at(stop)), result.outcome,
        select(0.0, ours.distance, ours.outcome == OUTCOME_HIT),
    );
}
