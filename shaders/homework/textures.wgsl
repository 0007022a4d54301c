// The textures that a student's shader reads: nearest and clamped, with 0 for the background.
// Their texels are counted from the bottom left, and each level has half as many, rounded down.

import package::core::frame::frame;
import package::core::gbuffer::{albedo_at, depth_at, has_surface, normal_at, position_at};
import package::core::spaces::pixel_under;
import package::generated::TOP_LEVEL;
import package::homework::host::unsupplied;
import package::homework::watch::watch_read;
import package::lights::direct::visibility_at;
import package::techniques::ssgi::pyramid::{Slab, nearest_depth, slab_at};

// A sampler is one of these numbers, or 0 if it is not supplied. The pyramid's levels follow the depth.
const DIFFUSE_CHANNEL = 1i;
const NORMAL_CHANNEL = 2i;
const VISIBILITY_CHANNEL = 3i;
const POSITION_CHANNEL = 4i;
const DEPTH_CHANNEL = 5i;

// Only the depth has mipmaps.
fn pyramid_level(channel: i32, mipmap: i32) -> u32 {
    return u32(clamp(select(channel - DEPTH_CHANNEL, mipmap, channel == DEPTH_CHANNEL), 0, 15));
}

fn texture_size(channel: i32, mipmap: i32) -> vec2i {
    return max(vec2i(frame.camera.size) >> vec2u(pyramid_level(channel, mipmap)), vec2i(1));
}

fn level_for_gradients(along_x: vec2f, along_y: vec2f) -> f32 {
    return log2(max(max(length(along_x * frame.camera.size), length(along_y * frame.camera.size)), 1.0));
}

fn texture_plain(channel: i32, uv: vec2f) -> vec4f {
    return texture_nearest(channel, uv, 0.0, vec2i(0));
}

fn texture_nearest(channel: i32, uv: vec2f, lod: f32, offset: vec2i) -> vec4f {
    let mipmap = i32(lod + 0.5);
    return read_texel(channel, pyramid_level(channel, mipmap), uv * vec2f(texture_size(channel, mipmap)) + vec2f(offset));
}

// Unlike a filtered read, this gives 0 outside the texture.
fn texel_fetch(channel: i32, texel: vec2i, mipmap: i32) -> vec4f {
    let is_inside = all(texel >= vec2i(0)) && all(texel < texture_size(channel, mipmap));
    return read_texel(channel, pyramid_level(channel, mipmap), vec2f(texel) + 0.5) * f32(is_inside);
}

// `place` is in that level's texels.
fn read_texel(channel: i32, level: u32, place: vec2f) -> vec4f {
    let upward = place * f32(1u << level);
    switch min(channel, DEPTH_CHANNEL) + i32(level > 0u) {
        case 0: { return vec4f(vec3f(unsupplied), 1.0); }
        case DIFFUSE_CHANNEL: { return diffuse_texel(upward); }
        case NORMAL_CHANNEL: { return normal_texel(upward); }
        case VISIBILITY_CHANNEL: { return visibility_texel(upward); }
        case POSITION_CHANNEL: { return position_texel(upward); }
        case DEPTH_CHANNEL: { return depth_texel(upward); }
        default: {
            let nearest = nearest_in_their_cell(vec2i(floor(place)), level);
            watch_read(on_screen(upward), nearest, min(level, TOP_LEVEL));
            return vec4f(vec3f(select(1000.0, nearest, nearest > 0.0)), 1.0);
        }
    }
}

// Each of the functions below takes a place in pixels from the bottom left.
fn on_screen(upward: vec2f) -> vec2f {
    return vec2f(upward.x, frame.camera.size.y - upward.y);
}

fn diffuse_texel(upward: vec2f) -> vec4f {
    return vec4f(pow(albedo_at(pixel_under(on_screen(upward))), vec3f(1.0 / 2.2)), 1.0);
}

fn normal_texel(upward: vec2f) -> vec4f {
    let pixel = pixel_under(on_screen(upward));
    return vec4f(select(vec3f(0.0), normal_at(pixel), has_surface(pixel)), 1.0);
}

fn visibility_texel(upward: vec2f) -> vec4f {
    return vec4f(vec3f(visibility_at(pixel_under(on_screen(upward)))), 1.0);
}

fn position_texel(upward: vec2f) -> vec4f {
    let position = position_at(pixel_under(on_screen(upward))) + frame.camera.scene_origin;
    return vec4f(select(vec3f(0.0), position, depth_texel(upward).x > 0.0), 1.0);
}

fn depth_texel(upward: vec2f) -> vec4f {
    let depth = depth_at(pixel_under(on_screen(upward)));
    watch_read(on_screen(upward), depth, 0u);
    return vec4f(vec3f(depth), 1.0);
}

// The last cell of a row or a column also covers the pixels that are left over. Their cells are
// counted from the bottom, so each lies across several of ours.
fn nearest_in_their_cell(texel: vec2i, their_level: u32) -> f32 {
    let size = vec2i(frame.camera.size);
    let last_cell = max(size >> vec2u(their_level), vec2i(1)) - 1;
    let cell = clamp(texel, vec2i(0), last_cell);
    let low = cell << vec2u(their_level);
    let high = select((cell + 1) << vec2u(their_level), size, cell == last_cell);

    let level = min(their_level, TOP_LEVEL);
    let first = vec2i(low.x, size.y - high.y) >> vec2u(level);
    let cells = (vec2i(high.x - 1, size.y - 1 - low.y) >> vec2u(level)) - first + 1;
    var front = 0.0;
    for (var index = 0; index < cells.x * cells.y; index++) {
        front = max(front, slab_at((first + vec2i(index % cells.x, index / cells.x)) << vec2u(level), level).front);
    }
    return nearest_depth(Slab(front, 0.0));
}
