// Particles that collide with the depth buffer, as a game's sparks do. Each is followed from its birth to the present
// frame, so a frame's picture depends on no earlier one.

import package::core::frame::{frame, is_on};
import package::core::gbuffer::{depth_at, face_normal_at, has_surface, position_at};
import package::core::random::{hash, white_pair};
import package::core::sampling::from_cylindrical;
import package::core::spaces::{is_on_screen, pixel_under, pixel_width, project};
import package::generated::{FATE_HIDDEN, FATE_OFF_SCREEN, FATE_VISIBLE, PARTICLE_LIFETIME, Particle};
import package::reference::bvh::{TRANSLUCENCY_SOLID, TraceOptions, trace_triangles};

// The share of its speed into a surface that a particle gets back, and of its speed along it that it keeps.
const RESTITUTION = 0.6;
const SLIP = 0.9;

var<storage, read_write> particles_out: array<Particle>;

fn is_in_view(seen: vec3f) -> bool {
    return seen.z > frame.camera.near && is_on_screen(seen.xy);
}

// The normal of the surface that a step runs into, or 0. All that it knows is the one pixel that the step ends in.
fn depth_buffer_collision(start: vec3f, end: vec3f) -> vec3f {
    let seen = project(end);
    let pixel = pixel_under(seen.xy);
    let normal = face_normal_at(pixel);
    let radius = frame.particles.radius;
    let heights = vec2f(dot(start - position_at(pixel), normal), dot(end - position_at(pixel), normal));
    let is_crossing = heights.x > 0.0 && heights.y < min(radius, heights.x);
    // A surface is taken to be thin, or a particle could never pass behind anything.
    let is_close = abs(seen.z - depth_at(pixel)) < 8.0 * (distance(start, end) + radius + pixel_width(seen.z));
    return select(vec3f(0.0), normal, is_in_view(seen) && has_surface(pixel) && is_crossing && is_close);
}

@compute @workgroup_size(64)
fn simulate(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= frame.particles.count {
        return;
    }
    // Births are spread evenly over a lifetime, and each life draws new random numbers.
    let clock = frame.particles.frame_number + id.x * PARTICLE_LIFETIME / frame.particles.count;
    let random = white_pair(hash(id.x), clock / PARTICLE_LIFETIME);
    var velocity = frame.particles.speed * from_cylindrical(0.4 * sqrt(random.x), 1.0, random.y).xzy;
    var particle = Particle(frame.particles.source, clock % PARTICLE_LIFETIME, vec3f(), 0u, 0.0, FATE_VISIBLE);
    for (var age = 0u; age < particle.age; age++) {
        velocity.y -= frame.particles.gravity;
        let normal = depth_buffer_collision(particle.position, particle.position + velocity);
        if any(normal != vec3f(0.0)) {
            let into = dot(velocity, normal) * normal;
            velocity = SLIP * (velocity - into) - RESTITUTION * into;
            particle.bounces += u32(length(into) > 2.0 * frame.particles.gravity);
            continue;
        }
        // Only the marks know the real triangles.
        if is_on(frame.particles.are_judged) && particle.fate == FATE_VISIBLE {
            let hit = trace_triangles(particle.position, velocity, TraceOptions(1.0, true, true, false, false, 0u, TRANSLUCENCY_SOLID));
            let cause = select(FATE_OFF_SCREEN, FATE_HIDDEN, is_in_view(project(particle.position + velocity)));
            particle.fate = select(FATE_VISIBLE, cause, hit.found);
        }
        particle.position += velocity;
    }
    particle.screen = project(particle.position);
    particle.scene_depth = select(0.0, depth_at(pixel_under(particle.screen.xy)), is_in_view(particle.screen));
    particles_out[id.x] = particle;
}
