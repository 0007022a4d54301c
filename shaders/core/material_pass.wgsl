// Draws the scene again where the GBuffer has it, keeping the rest of each material.

import package::core::frame::{frame, is_on};
import package::core::material::{Material, pack_material};
import package::core::mesh::{Vertex, mesh_material, mesh_opacity, transform_uv, world_position};
import package::core::spaces::clip_position;
import package::core::transparency::is_drawn;

struct Fragment {
    @builtin(position) @invariant clip: vec4f,
    @location(0) uv: vec4f,
    @location(1) colour: vec4f,
}

var roughness_image: texture_2d<f32>;
var roughness_sampler: sampler;
var occlusion_image: texture_2d<f32>;
var occlusion_sampler: sampler;
var emission_image: texture_2d<f32>;
var emission_sampler: sampler;
var coat_image: texture_2d<f32>;
var coat_sampler: sampler;
var coat_roughness_image: texture_2d<f32>;
var coat_roughness_sampler: sampler;

@vertex
fn place(vertex: Vertex) -> Fragment {
    return Fragment(clip_position(world_position(vertex) - frame.camera.position), vertex.uv, vertex.colour);
}

@fragment
fn describe(fragment: Fragment) -> @location(0) vec4u {
    let uv = fragment.uv;
    let packed = textureSample(roughness_image, roughness_sampler, transform_uv(mesh_material.roughness_map, uv));
    let glows = frame.shading.emission_strength * f32(!is_on(mesh_material.is_lamp));
    let material = Material(
        select(mesh_material.roughness * packed.g, 1.0 - (1.0 - mesh_material.roughness) * packed.a, is_on(mesh_material.is_glossiness)),
        mesh_material.metalness * packed.b,
        mix(1.0, textureSample(occlusion_image, occlusion_sampler, transform_uv(mesh_material.occlusion_map, uv)).r, mesh_material.occlusion_strength),
        mesh_material.coat * textureSample(coat_image, coat_sampler, transform_uv(mesh_material.coat_map, uv)).r,
        mesh_material.coat_roughness * textureSample(coat_roughness_image, coat_roughness_sampler, transform_uv(mesh_material.coat_roughness_map, uv)).g,
        glows * mesh_material.emission * textureSample(emission_image, emission_sampler, transform_uv(mesh_material.emission_map, uv)).rgb,
        mesh_material.index,
    );
    if !is_drawn(mesh_opacity(uv, fragment.colour)) {
        discard;
    }
    return pack_material(material);
}
