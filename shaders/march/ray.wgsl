// What every march takes and gives back.

// In pixel widths: enough to clear the rounding in a position that was rebuilt from depth.
const LEAST_LIFT = 0.05;

struct Ray {
    origin: vec3f,
    direction: vec3f,
    seed: u32, // for any random choice further along its path
}

struct MarchResult {
    outcome: u32,
    distance: f32, // to where it stopped
    pixel: vec2i, // the surface that it met; −1 if it met none on screen
    radiance: vec3f, // the light that it brings back
}

fn missed(ray: Ray, outcome: u32, distance: f32) -> MarchResult {
    return MarchResult(outcome, distance, vec2i(-1), light_of_a_miss(ray.direction));
}

// The depth buffer holds only the front of things. A surface is taken to be solid from there to
// this depth, and a ray that is deeper still has passed behind it.
fn back_of_surface(depth: f32) -> f32 {
    return depth + max(frame.bounce.least_thickness, frame.bounce.thickness_in_pixels * pixel_width(depth));
}

fn met_surface(ray: Ray, pixel: vec2i, distance: f32) -> MarchResult {
    // A ray that comes at a surface from behind has really met the object's far side, which the
    // camera cannot see. The light on the near side is not its to take.
    if is_on(frame.bounce.back_face_test) && dot(ray.direction, face_normal_at(pixel)) > 0.0 {
        return MarchResult(OUTCOME_BACK_FACE, distance, pixel, vec3f(0.0));
    }
    return MarchResult(OUTCOME_HIT, distance, pixel, radiance_at(pixel));
}

// 1 / each part, with a huge number standing in for 1 / 0.
fn reciprocal(vector: vec3f) -> vec3f {
    return 1.0 / select(vector, vec3f(1e-20), abs(vector) < vec3f(1e-20));
}

// How far along a ray it enters and leaves a box. It misses the box if it would leave first.
fn box_crossing(origin: vec3f, per_direction: vec3f, low: vec3f, high: vec3f) -> vec2f {
    let to_low = (low - origin) * per_direction;
    let to_high = (high - origin) * per_direction;
    let near = min(to_low, to_high);
    let far = max(to_low, to_high);
    return vec2f(max(max(near.x, near.y), max(near.z, 0.0)), min(min(far.x, far.y), far.z));
}
