// Draws the scene again where the GBuffer has it, keeping Disney's parameters. glTF's extensions give most of them.

import package::core::frame::frame;
import package::core::gbuffer::normal_at;
import package::core::gbuffer_pass::unit_or;
import package::core::material::material_at;
import package::core::mesh::{Vertex, mesh_material, mesh_opacity, transform_uv, world_position};
import package::core::principled::pack_principled;
import package::core::sampling::world_from_local;
import package::core::spaces::clip_position;
import package::core::transparency::is_drawn;
import package::materials::disney::parameters::principled_of;

struct TangentFragment {
    @builtin(position) @invariant clip: vec4f,
    @location(0) from_camera: vec3f,
    @location(1) tangent: vec4f,
    @location(2) uv: vec4f,
    @location(3) colour: vec4f,
}

var sheen_image: texture_2d<f32>;
var sheen_sampler: sampler;
var specular_image: texture_2d<f32>;
var specular_sampler: sampler;
var anisotropy_image: texture_2d<f32>;
var anisotropy_sampler: sampler;

@vertex
fn place(vertex: Vertex) -> TangentFragment {
    let from_camera = world_position(vertex) - frame.camera.position;
    return TangentFragment(clip_position(from_camera), from_camera, vertex.tangent, vertex.uv, vertex.colour);
}

// The mesh's own tangent, or else the way that u grows, or else level around the upright.
fn surface_tangent(fragment: TangentFragment, normal: vec3f) -> vec3f {
    let uv = mat2x2f(dpdx(fragment.uv.xy), dpdy(fragment.uv.xy));
    let by_u = dpdx(fragment.from_camera) * uv[1].y - dpdy(fragment.from_camera) * uv[0].y;
    let from_uv = sign(determinant(uv)) * by_u / max(length(by_u), 1e-30);
    let tangent = unit_or(fragment.tangent.xyz, unit_or(from_uv, cross(vec3f(0.0, 1.0, 0.0), normal)));
    return unit_or(tangent - dot(tangent, normal) * normal, world_from_local(normal)[0]);
}

@fragment
fn describe(fragment: TangentFragment) -> @location(0) vec4u {
    let uv = fragment.uv;
    let pixel = vec2i(fragment.clip.xy);
    let sheen = mesh_material.sheen * textureSample(sheen_image, sheen_sampler, transform_uv(mesh_material.sheen_map, uv)).rgb;
    let specular = mesh_material.specular * textureSample(specular_image, specular_sampler, transform_uv(mesh_material.specular_map, uv)).a;
    let brushed = textureSample(anisotropy_image, anisotropy_sampler, transform_uv(mesh_material.anisotropy_map, uv)).rgb;

    let normal = normal_at(pixel);
    let tangent = surface_tangent(fragment, normal);
    let bitangent = cross(normal, tangent) * select(1.0, -1.0, fragment.tangent.w < 0.0);
    let mapped = select(vec2f(1.0, 0.0), 2.0 * brushed.rg - 1.0, mesh_material.has_anisotropy_map != 0u);
    let turn = mesh_material.anisotropy_turn;
    let way = mat2x2f(turn.x, turn.y, -turn.y, turn.x) * mapped;
    if !is_drawn(mesh_opacity(uv, fragment.colour)) {
        discard;
    }
    let stretched_along = unit_or(way.x * tangent + way.y * bitangent, tangent);
    return pack_principled(principled_of(material_at(pixel), sheen, specular, mesh_material.anisotropy * brushed.b, stretched_along));
}
