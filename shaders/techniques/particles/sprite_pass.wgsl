// Draws each particle as a square that faces the camera: into a layer over the picture, and in the outside view.

import package::core::frame::frame;
import package::core::gbuffer::{depth_at, has_surface};
import package::core::outside_camera::{CORNERS, outside_camera, outside_clip_position};
import package::core::spaces::clip_position;
import package::generated::{
    FATE_HIDDEN, FATE_VISIBLE, PARTICLE_LIFETIME, Particle, VERDICT_COLOURS, VERDICT_HIDDEN, VERDICT_OFF_SCREEN
};

const SPARK = vec3f(0.35, 0.9, 1.0);

var<storage, read> particles: array<Particle>;

struct Sprite {
    @builtin(position) clip: vec4f,
    @location(0) across: vec2f,
    @location(1) @interpolate(flat) colour: vec4f,
    @location(2) @interpolate(flat) depth: f32,
    @location(3) @interpolate(flat) has_fallen: u32,
}

// One that has fallen through has the colour of the verdict that a ray to that surface would get.
fn sprite_of(index: u32) -> Sprite {
    let particle = particles[index / 6u];
    let verdict = select(VERDICT_COLOURS[VERDICT_OFF_SCREEN], VERDICT_COLOURS[VERDICT_HIDDEN], particle.fate == FATE_HIDDEN);
    let has_fallen = particle.fate != FATE_VISIBLE;
    let opacity = saturate(f32(PARTICLE_LIFETIME - particle.age) / 12.0);
    let colour = vec4f(select(SPARK, pow(verdict, vec3f(1.0 / 2.2)), has_fallen), opacity);
    return Sprite(vec4f(), 2.0 * vec2f(CORNERS[index % 6u]) - 1.0, colour, particle.screen.z, u32(has_fallen));
}

fn sprite_corner(index: u32, sprite: Sprite, right: vec3f, up: vec3f) -> vec3f {
    return particles[index / 6u].position + frame.particles.size * (sprite.across.x * right + sprite.across.y * up);
}

// A soft dot, or a ring for one that has fallen through.
fn sprite_colour(sprite: Sprite) -> vec4f {
    let radius = length(sprite.across);
    let is_ring = sprite.has_fallen != 0u;
    let shape = select(1.0 - smoothstep(0.45, 1.0, radius), 1.0 - smoothstep(0.12, 0.25, abs(radius - 0.72)), is_ring);
    let core = select(1.0 - smoothstep(0.0, 0.5, radius), 0.0, is_ring);
    return vec4f(mix(sprite.colour.rgb, vec3f(1.0), core), sprite.colour.a * shape);
}

@vertex
fn place_sprite(@builtin(vertex_index) index: u32) -> Sprite {
    var sprite = sprite_of(index);
    sprite.clip = clip_position(sprite_corner(index, sprite, frame.camera.right, frame.camera.up) - frame.camera.position);
    return sprite;
}

// Soft particles (Lorach 2007): a depth test would cut a sprite off along a hard line, so it fades as it nears the
// surface behind it. A ring shows through everything.
@fragment
fn soft_sprite(sprite: Sprite) -> @location(0) vec4f {
    let pixel = vec2i(sprite.clip.xy);
    let fade = saturate((depth_at(pixel) - sprite.depth) / frame.particles.softness);
    return sprite_colour(sprite) * vec4f(1.0, 1.0, 1.0, select(1.0, fade, has_surface(pixel) && sprite.has_fallen == 0u));
}

@vertex
fn place_outside(@builtin(vertex_index) index: u32) -> Sprite {
    var sprite = sprite_of(index);
    sprite.clip = outside_clip_position(sprite_corner(index, sprite, 1.6 * normalize(outside_camera.right), 1.6 * normalize(outside_camera.up)));
    sprite.clip.z = select(sprite.clip.z, sprite.clip.w, sprite.has_fallen != 0u);
    return sprite;
}

@fragment
fn outside_sprite(sprite: Sprite) -> @location(0) vec4f {
    return sprite_colour(sprite);
}
