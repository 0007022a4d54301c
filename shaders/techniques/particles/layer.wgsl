// The particles, as a layer that lies over the finished picture.

import package::core::frame::frame;
import package::core::optional::load_clamped;
import package::generated::{FATE_VISIBLE, PARTICLES_A_ROW, Particle};

// Compiles the layer out of a picture that has none.
override HAS_PARTICLES: bool = false;

// Screen colours, already multiplied by alpha.
@optional var particle_layer: texture_2d<f32>;
@optional var<storage, read> simulated: array<Particle>;

fn particle_colour_at(pixel: vec2i) -> vec3f {
    return load_clamped(particle_layer, pixel).rgb;
}

fn under_particles(colour: vec3f, pixel: vec2i) -> vec3f {
    if !HAS_PARTICLES {
        return colour;
    }
    let layer = load_clamped(particle_layer, pixel);
    return layer.rgb + (1.0 - layer.a) * colour;
}

// The view `fallen` has a texel for each particle.
fn is_a_particle(texel: vec2i) -> bool {
    return u32(texel.y * PARTICLES_A_ROW + texel.x) < frame.particles.count;
}

fn has_fallen_at(texel: vec2i) -> f32 {
    return f32(simulated[min(u32(texel.y * PARTICLES_A_ROW + texel.x), arrayLength(&simulated) - 1u)].fate != FATE_VISIBLE);
}
