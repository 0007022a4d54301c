// One point of a light, as a surface sees it.

struct LightSample {
    direction: vec3f,
    distance: f32, // 0 while shadows are off
    irradiance: vec3f, // cos θ · E if nothing is in the way, as an estimate for the whole light
    passes: u32, // the flags of the triangles that do not block it
    pdf: f32, // per steradian, or 0 for a light that no ray could hit by chance
    is_sky: bool,
}
