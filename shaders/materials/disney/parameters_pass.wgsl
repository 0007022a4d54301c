// Draws the scene again where the GBuffer has it, keeping Disney's parameters. glTF's extensions give most of them.

import package::core::frame::frame;
import package::core::gbuffer::normal_at;
import package::core::gbuffer_pass::unit_or;
import package::core::material::material_at;
import package::core::mesh::{Vertex, base_colour, mesh_material, transform_uv, world_position};
import package::core::principled::{Principled, pack_principled};
import package::core::sampling::world_from_local;
import package::core::spaces::clip_position;
import package::generated::EVERY_MATERIAL;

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

// glTF gives a colour where Disney has a strength and a tint toward the base colour.
fn strength_and_tint(colour: vec3f) -> vec2f {
    let most = max(colour.r, max(colour.g, colour.b));
    return vec2f(most, (most - min(colour.r, min(colour.g, colour.b))) / max(most, 1e-6));
}

// The mesh's own tangent, or else the way that u grows, or else level around the upright.
fn surface_tangent(fragment: TangentFragment, normal: vec3f) -> vec3f {
    let uv = mat2x2f(dpdx(fragment.uv.xy), dpdy(fragment.uv.xy));
    let by_u = dpdx(fragment.from_camera) * uv[1].y - dpdy(fragment.from_camera) * uv[0].y;
    let from_uv = sign(determinant(uv)) * by_u / max(length(by_u), 1e-30);
    let tangent = unit_or(fragment.tangent.xyz, unit_or(from_uv, cross(vec3f(0.0, 1.0, 0.0), normal)));
    return unit_or(tangent - dot(tangent, normal) * normal, world_from_local(normal)[0]);
}

fn or_own(setting: f32, own: f32) -> f32 {
    let is_overridden = frame.shading.overridden == EVERY_MATERIAL || frame.shading.overridden == mesh_material.index;
    return select(own, setting, is_overridden && setting >= 0.0);
}

@fragment
fn describe(fragment: TangentFragment) -> @location(0) vec4u {
    let uv = fragment.uv;
    let pixel = vec2i(fragment.clip.xy);
    let sheen = strength_and_tint(mesh_material.sheen * textureSample(sheen_image, sheen_sampler, transform_uv(mesh_material.sheen_map, uv)).rgb);
    let specular = strength_and_tint(mesh_material.specular * textureSample(specular_image, specular_sampler, transform_uv(mesh_material.specular_map, uv)).a);
    let brushed = textureSample(anisotropy_image, anisotropy_sampler, transform_uv(mesh_material.anisotropy_map, uv)).rgb;

    let normal = normal_at(pixel);
    let tangent = surface_tangent(fragment, normal);
    let bitangent = cross(normal, tangent) * select(1.0, -1.0, fragment.tangent.w < 0.0);
    let mapped = select(vec2f(1.0, 0.0), 2.0 * brushed.rg - 1.0, mesh_material.has_anisotropy_map != 0u);
    let turn = mesh_material.anisotropy_turn;
    let way = mat2x2f(turn.x, turn.y, -turn.y, turn.x) * mapped;
    if base_colour(uv, fragment.colour).a < mesh_material.alpha_cutoff {
        discard;
    }
    return pack_principled(Principled(
        or_own(frame.disney.subsurface, 0.0),
        or_own(frame.disney.specular, 0.5 * specular.x),
        or_own(frame.disney.specular_tint, specular.y),
        or_own(frame.disney.anisotropy, mesh_material.anisotropy * brushed.b),
        or_own(frame.disney.sheen, sheen.x),
        or_own(frame.disney.sheen_tint, sheen.y),
        or_own(frame.disney.coat_gloss, 1.0 - material_at(pixel).coat_roughness),
        unit_or(way.x * tangent + way.y * bitangent, tangent),
    ));
}
