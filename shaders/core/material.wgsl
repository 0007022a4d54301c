// What a pixel's surface is made of, beyond its albedo. The material buffer is drawn only when something needs it.

import package::core::frame::frame;
import package::core::gbuffer::{albedo_at, normal_at};
import package::core::optional::load_clamped_bits;
import package::core::principled::{Principled, principled_at};
import package::core::spaces::{centre_of, view_ray};
import package::generated::{EVERY_MATERIAL, MODEL_LAMBERT};

// A true mirror would reflect the sun in no pixel at all.
const MIN_ROUGHNESS = 0.04;

@optional var material_texture: texture_2d<u32>;

struct Material {
    roughness: f32,
    metalness: f32,
    occlusion: f32,
    coat: f32,
    coat_roughness: f32,
    emission: vec3f,
    index: u32,
}

// All zeros are a plain matte surface.
fn pack_material(material: Material) -> vec4u {
    let shares = pack4x8unorm(vec4f(1.0 - material.roughness, material.metalness, 1.0 - material.occlusion, material.coat));
    let emission = min(material.emission, vec3f(60000.0));
    return vec4u(shares, material.index, pack2x16float(emission.rg), pack2x16float(vec2f(emission.b, material.coat_roughness)));
}

fn material_at(pixel: vec2i) -> Material {
    let bits = load_clamped_bits(material_texture, pixel);
    let shares = unpack4x8unorm(bits.x);
    let rest = vec4f(unpack2x16float(bits.z), unpack2x16float(bits.w));
    return with_overrides(Material(1.0 - shares.x, shares.y, 1.0 - shares.z, shares.w, rest.a, rest.rgb, bits.y), albedo_at(pixel));
}

fn is_overridden(material: Material) -> bool {
    return (frame.shading.overridden == EVERY_MATERIAL) | (frame.shading.overridden == material.index);
}

// With the user's overrides. Lambert's model knows no metal and no coat.
fn with_overrides(own: Material, albedo: vec3f) -> Material {
    let shading = frame.shading;
    var material = own;
    if is_overridden(own) {
        material.roughness = select(own.roughness, shading.roughness, shading.roughness >= 0.0);
        material.metalness = select(own.metalness, shading.metalness, shading.metalness >= 0.0);
        material.coat = select(own.coat, shading.coat, shading.coat >= 0.0);
        material.emission += shading.glow * albedo;
    }
    if shading.model == MODEL_LAMBERT {
        material = Material(1.0, 0.0, own.occlusion, 0.0, 1.0, own.emission, own.index);
    }
    material.roughness = max(material.roughness, MIN_ROUGHNESS);
    material.coat_roughness = max(material.coat_roughness, MIN_ROUGHNESS);
    return material;
}

struct Surface {
    albedo: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    material: Material,
    principled: Principled,
}

fn surface_at(pixel: vec2i) -> Surface {
    return Surface(albedo_at(pixel), normal_at(pixel), -normalize(view_ray(centre_of(pixel))), material_at(pixel), principled_at(pixel));
}

// A metal has no diffuse light.
fn diffuse_albedo(albedo: vec3f, material: Material) -> vec3f {
    return (1.0 - material.metalness) * albedo;
}
