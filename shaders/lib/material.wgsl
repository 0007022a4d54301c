// A mesh's vertices and material, for the passes that draw triangles.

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
    unchanging: vec4f, // see `Frame`
    base_colour: vec4f,
    base_colour_map: UvMap,
    normal_map: UvMap,
    normal_scale: f32, // 0 without a normal map
    alpha_cutoff: f32,
    index: u32,
    roughness: f32,
    emission: vec3f,
    metalness: f32,
    occlusion_strength: f32,
    coat: f32,
    coat_roughness: f32,
    is_glossiness: u32, // then its roughness image holds that, in alpha
    roughness_map: UvMap,
    occlusion_map: UvMap,
    emission_map: UvMap,
    coat_map: UvMap,
    coat_roughness_map: UvMap,
    lightmap_map: UvMap,
}

@group(0) @binding(50) var<uniform> material: Material;
@group(0) @binding(51) var base_colour_image: texture_2d<f32>;
@group(0) @binding(52) var base_colour_sampler: sampler;
@group(0) @binding(53) var normal_image: texture_2d<f32>;
@group(0) @binding(54) var normal_sampler: sampler;

fn placed(vertex: Vertex) -> vec3f {
    return vertex.position + select(vec3f(0.0), frame.shading.movable_shift, material.index == frame.shading.movable);
}

// In texels. A tile is a square's corner and side, from the lowest bits up, and keeps an empty border.
fn place_in_lightmap(uv: vec4f, tile: u32) -> vec2f {
    let square = vec3f((vec3u(tile) >> vec3u(0u, 10u, 20u)) & vec3u(1023u, 1023u, 2047u));
    return square.xy + 1.0 + saturate(mapped(material.lightmap_map, uv)) * (square.z - 2.0);
}

fn mapped(map: UvMap, uv: vec4f) -> vec2f {
    return vec2f(dot(map.u, uv), dot(map.v, uv)) + map.offset;
}

// Linear albedo, and alpha.
fn base_colour(uv: vec4f, vertex_colour: vec4f) -> vec4f {
    let texel = textureSample(base_colour_image, base_colour_sampler, mapped(material.base_colour_map, uv));
    return material.base_colour * vertex_colour * texel;
}
