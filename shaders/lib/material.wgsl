// A mesh's vertices and material, for the two passes that draw triangles.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec4f, // zero asks for flat shading
    @location(2) tangent: vec4f,
    @location(3) uv: vec4f, // two sets
    @location(4) colour: vec4f,
}

// Chooses a UV set and transforms it.
struct UvMap {
    u: vec4f,
    v: vec4f,
    offset: vec2f,
}

struct Material {
    base_colour: vec4f,
    base_colour_map: UvMap,
    normal_map: UvMap,
    normal_scale: f32, // 0 without a normal map
    alpha_cutoff: f32,
}

@group(0) @binding(50) var<uniform> material: Material;
@group(0) @binding(51) var base_colour_image: texture_2d<f32>;
@group(0) @binding(52) var base_colour_sampler: sampler;
@group(0) @binding(53) var normal_image: texture_2d<f32>;
@group(0) @binding(54) var normal_sampler: sampler;

fn mapped(map: UvMap, uv: vec4f) -> vec2f {
    return vec2f(dot(map.u, uv), dot(map.v, uv)) + map.offset;
}

// Linear albedo, and alpha.
fn base_colour(uv: vec4f, vertex_colour: vec4f) -> vec4f {
    let texel = textureSample(base_colour_image, base_colour_sampler, mapped(material.base_colour_map, uv));
    return material.base_colour * vertex_colour * texel;
}
