// The sun: a directional light, so far away that it is the same at every point.

import package::core::frame::{frame, is_on};
import package::core::sampling::{from_cylindrical, world_from_local};
import package::generated::{FLAG_DOME, INFINITELY_FAR};
import package::lights::light_sample::LightSample;

fn to_sun() -> vec3f {
    return frame.sun.to_sun;
}

// E: on a surface that faces it.
fn sun_irradiance() -> vec3f {
    return frame.sun.irradiance;
}

// The tangent of its angular radius.
fn sun_tan_radius() -> f32 {
    return frame.sun.tan_radius;
}

fn sun_cosine(normal: vec3f) -> f32 {
    return max(dot(normal, to_sun()), 0.0);
}

// The flags of the triangles that do not stop its light.
fn sunlight_passes() -> u32 {
    return select(FLAG_DOME, 0u, is_on(frame.sun.dome_blocks));
}

// A random point of its disc.
fn sample_sun(normal: vec3f, random: vec2f) -> LightSample {
    let on_disc = from_cylindrical(frame.sun.tan_radius * sqrt(random.x), 1.0, random.y);
    let direction = normalize(world_from_local(to_sun()) * on_disc);
    let distance = select(0.0, INFINITELY_FAR, is_on(frame.sun.casts_shadows));
    return LightSample(direction, distance, sun_cosine(normal) * sun_irradiance(), sunlight_passes(), 0.0, false);
}

// As long as the user typed it, which is how the homework's shader gets it.
fn unnormalised_to_sun() -> vec3f {
    return to_sun() * frame.sun.direction_length;
}
