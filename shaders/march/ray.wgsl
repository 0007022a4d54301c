// What every march takes and gives back.

struct Ray {
    origin: vec3f,
    direction: vec3f,
}

struct MarchResult {
    outcome: u32,
    pixel: vec2i, // the surface that the ray met, if it met one
}

fn missed(outcome: u32) -> MarchResult {
    return MarchResult(outcome, vec2i(-1));
}

// The depth buffer holds only the front of things. A surface is taken to be solid from there to
// this depth, and a ray that is deeper still has passed behind it.
fn back_of_surface(depth: f32) -> f32 {
    return depth + max(bounce.least_thickness, bounce.thickness_in_pixels * pixel_width(depth));
}

// A ray that comes at a surface from behind has really met the object's far side, which the
// camera cannot see. The light on the near side is not its to take.
fn met_surface(ray: Ray, pixel: vec2i) -> MarchResult {
    let from_behind = is_on(bounce.back_face_test) && dot(ray.direction, face_normal_at(pixel)) > 0.0;
    return MarchResult(select(OUTCOME_HIT, OUTCOME_BACK_FACE, from_behind), pixel);
}
