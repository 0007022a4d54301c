// The light that one path has found, and the log of its vertices.

import package::core::frame::{brightness, frame};
import package::core::trace_log::RECORDING;
import package::generated::{LOGGED_VERTICES, PathRecord, VertexRecord};

var<private> path_light: vec3f;
// The brightness of four parts of it: straight from the sun and the lamps, straight from the sky, by the bounces that
// the picture follows, and by further ones. The rest is light that the camera sees directly.
var<private> path_parts: vec4f;

// Light that has been reflected so many times on its way to the camera.
fn add_light(light: vec3f, reflections: u32, is_sky: bool) {
    path_light += light;
    let is_bounced = reflections > 1u;
    let is_part = vec4(reflections == 1u && !is_sky, reflections == 1u && is_sky, is_bounced && reflections <= frame.rays.bounces + 1u, reflections > frame.rays.bounces + 1u);
    path_parts += brightness(light) * vec4f(is_part);
}

// The picture finds a glowing surface's light by its rays, so that counts as a bounce.
fn add_emission(light: vec3f, reflections: u32) {
    add_light(light, reflections + u32(reflections > 0u), false);
}

var<private> logged_path: PathRecord;

fn record_vertex(position: vec3f, throughput: vec3f, event: u32, object: u32) {
    if RECORDING {
        // A full log overwrites its last vertex, so that it always ends where the path did.
        logged_path.vertices[min(logged_path.count, LOGGED_VERTICES - 1u)] = VertexRecord(position, event, throughput, object, path_light);
        logged_path.count += 1u;
    }
}
