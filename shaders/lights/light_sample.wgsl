// One point of a light, as a surface sees it.

struct LightSample {
    direction: vec3f,
    distance: f32, // 0 while shadows are off
    irradiance: vec3f, // cos θ · E, if nothing is in the way
    passes: u32, // the flags of the triangles that do not block it
}
