// What a pixel's surface is made of, beyond its albedo. The finish pass draws it only when something needs it.

// A true mirror would reflect the sun in no pixel at all.
const LEAST_ROUGHNESS = 0.04;

@group(0) @binding(16) var finish_texture: texture_2d<u32>;
@group(0) @binding(17) var lightmap_place_texture: texture_2d<f32>;

struct Finish {
    roughness: f32,
    metalness: f32,
    occlusion: f32,
    coat: f32,
    coat_roughness: f32,
    emission: vec3f,
    material: u32,
}

// All zeros are a plain matte surface.
fn pack_finish(finish: Finish) -> vec4u {
    let shares = pack4x8unorm(vec4f(1.0 - finish.roughness, finish.metalness, 1.0 - finish.occlusion, finish.coat));
    let emission = min(finish.emission, vec3f(60000.0));
    return vec4u(shares, finish.material, pack2x16float(emission.rg), pack2x16float(vec2f(emission.b, finish.coat_roughness)));
}

fn finish_at(pixel: vec2i) -> Finish {
    let bits = textureLoad(finish_texture, pixel, 0);
    let shares = unpack4x8unorm(bits.x);
    let rest = vec4f(unpack2x16float(bits.z), unpack2x16float(bits.w));
    return in_use(Finish(1.0 - shares.x, shares.y, 1.0 - shares.z, shares.w, rest.a, rest.rgb, bits.y), albedo_at(pixel));
}

// With the user's overrides. Lambert's model knows no metal, coat or emission.
fn in_use(own: Finish, albedo: vec3f) -> Finish {
    let shading = frame.shading;
    var finish = own;
    if shading.overridden == EVERY_MATERIAL || shading.overridden == own.material {
        finish.roughness = select(own.roughness, shading.roughness, shading.roughness >= 0.0);
        finish.metalness = select(own.metalness, shading.metalness, shading.metalness >= 0.0);
        finish.coat = select(own.coat, shading.coat, shading.coat >= 0.0);
        finish.emission += shading.glow * albedo;
    }
    if shading.model == MODEL_LAMBERT {
        finish = Finish(1.0, 0.0, own.occlusion, 0.0, 1.0, vec3f(0.0), own.material);
    }
    finish.roughness = max(finish.roughness, LEAST_ROUGHNESS);
    finish.coat_roughness = max(finish.coat_roughness, LEAST_ROUGHNESS);
    return finish;
}

struct Surface {
    albedo: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    finish: Finish,
}

fn surface_at(pixel: vec2i) -> Surface {
    return Surface(albedo_at(pixel), normal_at(pixel), -normalize(sight_line(centre_of(pixel))), finish_at(pixel));
}

// A metal has no diffuse light.
fn diffuse_albedo(albedo: vec3f, finish: Finish) -> vec3f {
    return (1.0 - finish.metalness) * albedo;
}

// What a ray that hits a surface brings back. The camera's highlight does not go along the ray.
fn light_sent_on(albedo: vec3f, normal: vec3f, finish: Finish, visibility: f32) -> vec3f {
    return reflected_sunlight(diffuse_albedo(albedo, finish), normal, visibility) + finish.emission;
}
