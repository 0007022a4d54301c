// Stylised shading, from the GBuffer alone (Saito and Takahashi 1990): the direct light is cut into a few bands, the
// dark ones are hatched, and a line is drawn wherever depth or normal jumps.

import package::core::frame::{brightness, frame, is_on};
import package::core::gbuffer::{depth_at, face_normal_at, has_surface, normal_at};
import package::core::spaces::{centre_of, pixel_under, view_ray};
import package::generated::NeighbourRecord;
import package::lights::direct::incident_light_at;
import package::lights::lamps::result::lamp_irradiance_at;

// Of the full light. With none, the lowest band would be black, and hide its hatching.
const DARKEST_BAND = 0.3;

fn toon_irradiance_at(pixel: vec2i) -> vec3f {
    return incident_light_at(pixel) + lamp_irradiance_at(pixel);
}

// How brightly a pixel is lit, from 0 to 1. The square root spaces the bands evenly for the eye.
fn tone_at(pixel: vec2i) -> f32 {
    return sqrt(saturate(brightness(toon_irradiance_at(pixel)) / frame.toon.full_irradiance));
}

// Counted from 0, the darkest.
fn band_at(pixel: vec2i) -> f32 {
    return min(floor(tone_at(pixel) * frame.toon.bands), frame.toon.bands - 1.0);
}

fn banded_tone_at(pixel: vec2i) -> f32 {
    return mix(DARKEST_BAND, 1.0, band_at(pixel) / (frame.toon.bands - 1.0));
}

// Parallel pen strokes across the screen.
fn strokes(pixel: vec2i, across: vec2f) -> f32 {
    let pitch = 6.0 * frame.toon.line_width;
    let from_stroke = abs(fract(dot(centre_of(pixel), across) / pitch) - 0.5) * pitch;
    return saturate(0.5 + 0.55 * frame.toon.line_width - from_stroke);
}

// The share that is inked. Dim bands get one layer of strokes, and the darkest a second across it.
fn hatching_at(pixel: vec2i) -> f32 {
    let band = band_at(pixel);
    let first = strokes(pixel, vec2f(0.8, 0.6)) * f32(band < 0.5 * frame.toon.bands);
    let second = strokes(pixel, vec2f(0.6, -0.8)) * f32(band == 0.0);
    return 0.7 * max(first, second) * f32(is_on(frame.toon.hatches));
}

// One of the 3 × 3 pixels around this one, row by row. Comparing raw depths would outline every steep floor, so the
// neighbour's is compared with the depth that this pixel's own plane has there.
fn compare_neighbour(pixel: vec2i, index: i32) -> NeighbourRecord {
    let other = pixel_under(centre_of(pixel) + frame.toon.line_width * vec2f(vec2i(index % 3, index / 3) - 1));
    let normal = face_normal_at(pixel);
    let on_plane = depth_at(pixel) * dot(view_ray(centre_of(pixel)), normal) / min(dot(view_ray(centre_of(other)), normal), -1e-4);
    let jump = (depth_at(other) - max(on_plane, depth_at(pixel))) / depth_at(pixel);
    let angle = degrees(acos(clamp(dot(normal_at(other), normal_at(pixel)), -1.0, 1.0)));
    // A jump in depth is drawn on its nearer side. A crease is drawn on the side that comes first.
    let is_depth_edge = !has_surface(other) || jump > frame.toon.depth_jump;
    let is_joined = has_surface(other) && abs(depth_at(other) - depth_at(pixel)) < abs(on_plane - depth_at(pixel)) + frame.toon.depth_jump * depth_at(pixel);
    let is_crease = is_joined && index > 4 && angle > frame.toon.crease_angle;
    return NeighbourRecord(normal_at(other), depth_at(other), jump, angle, u32(is_depth_edge), u32(is_crease));
}

// 1 in x for a jump in depth, and in y for a crease.
fn edges_at(pixel: vec2i) -> vec2f {
    var found = vec2u(0u);
    for (var index = 1; index < 9; index += 2) {
        let neighbour = compare_neighbour(pixel, index);
        found |= vec2u(neighbour.is_depth_edge, neighbour.is_crease);
    }
    return vec2f(found) * f32(is_on(frame.toon.outlines));
}

fn edge_colour_at(pixel: vec2i) -> vec3f {
    let edges = edges_at(pixel);
    return select(edges.y * vec3f(0.1, 0.45, 0.8), vec3f(1.0, 0.6, 0.0), edges.x > 0.0);
}

fn ink_at(pixel: vec2i) -> f32 {
    let edges = edges_at(pixel);
    return max(max(edges.x, edges.y), hatching_at(pixel));
}

fn paper_at(pixel: vec2i) -> f32 {
    return 1.0 - ink_at(pixel);
}
