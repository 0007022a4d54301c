// Draws the scene again where the GBuffer has it, keeping the rest of each material.

struct Fragment {
    @builtin(position) @invariant clip: vec4f,
    @location(0) uv: vec4f,
    @location(1) colour: vec4f,
    @location(2) in_lightmap: vec2f,
}

struct Texel {
    @location(0) finish: vec4u,
    @location(1) in_lightmap: vec2f,
}

@group(0) @binding(100) var roughness_image: texture_2d<f32>;
@group(0) @binding(101) var roughness_sampler: sampler;
@group(0) @binding(102) var occlusion_image: texture_2d<f32>;
@group(0) @binding(103) var occlusion_sampler: sampler;
@group(0) @binding(104) var emission_image: texture_2d<f32>;
@group(0) @binding(105) var emission_sampler: sampler;
@group(0) @binding(106) var coat_image: texture_2d<f32>;
@group(0) @binding(107) var coat_sampler: sampler;
@group(0) @binding(108) var coat_roughness_image: texture_2d<f32>;
@group(0) @binding(109) var coat_roughness_sampler: sampler;

@vertex
fn place(vertex: Vertex, @builtin(instance_index) tile: u32) -> Fragment {
    let in_lightmap = select(vec2f(0.0), place_in_lightmap(vertex.uv, tile), tile > 0u);
    return Fragment(clip_position(placed(vertex) - frame.camera.position), vertex.uv, vertex.colour, in_lightmap);
}

@fragment
fn describe(fragment: Fragment, @builtin(front_facing) is_front: bool) -> Texel {
    let uv = fragment.uv;
    let packed = textureSample(roughness_image, roughness_sampler, mapped(material.roughness_map, uv));
    let finish = Finish(
        select(material.roughness * packed.g, 1.0 - (1.0 - material.roughness) * packed.a, is_on(material.is_glossiness)),
        material.metalness * packed.b,
        mix(1.0, textureSample(occlusion_image, occlusion_sampler, mapped(material.occlusion_map, uv)).r, material.occlusion_strength),
        material.coat * textureSample(coat_image, coat_sampler, mapped(material.coat_map, uv)).r,
        material.coat_roughness * textureSample(coat_roughness_image, coat_roughness_sampler, mapped(material.coat_roughness_map, uv)).g,
        material.emission * textureSample(emission_image, emission_sampler, mapped(material.emission_map, uv)).rgb,
        material.index,
    );
    if base_colour(uv, fragment.colour).a < material.alpha_cutoff {
        discard;
    }
    // Only the front of a surface is baked.
    return Texel(pack_finish(finish), fragment.in_lightmap * f32(is_front));
}
