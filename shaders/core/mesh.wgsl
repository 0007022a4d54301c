// A mesh's vertices and material, for the passes that draw triangles.

import package::core::frame::{frame, is_on};
import package::core::transparency::{Transparency, opacity_of};
import package::generated::{MeshMaterial, UvMap};

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec4f, // zero asks for flat shading
    @location(2) tangent: vec4f,
    @location(3) uv: vec4f, // two sets
    @location(4) colour: vec4f,
}

var<uniform> mesh_material: MeshMaterial;
var base_colour_image: texture_2d<f32>;
var base_colour_sampler: sampler;
var normal_image: texture_2d<f32>;
var normal_sampler: sampler;

fn world_position(vertex: Vertex) -> vec3f {
    return vertex.position + select(vec3f(0.0), frame.shading.movable_shift, mesh_material.index == frame.shading.movable);
}

fn transform_uv(map: UvMap, uv: vec4f) -> vec2f {
    return vec2f(dot(map.u, uv), dot(map.v, uv)) + map.offset;
}

// Linear albedo, and alpha.
fn base_colour(uv: vec4f, vertex_colour: vec4f) -> vec4f {
    let texel = textureSample(base_colour_image, base_colour_sampler, transform_uv(mesh_material.base_colour_map, uv));
    return mesh_material.base_colour * vertex_colour * texel;
}

// It reads no mipmap. Those average alpha, and fine leaves would fall below the cutoff and vanish.
fn mesh_opacity(uv: vec4f, vertex_colour: vec4f) -> f32 {
    let texel = textureSampleLevel(base_colour_image, base_colour_sampler, transform_uv(mesh_material.base_colour_map, uv), 0.0);
    let transparency = Transparency(mesh_material.alpha_cutoff, is_on(mesh_material.is_blended), mesh_material.transmission);
    return opacity_of(transparency, mesh_material.base_colour * vertex_colour * texel);
}
