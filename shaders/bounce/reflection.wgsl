// One ray's estimate under any shading model, in the two parts that mean.wgsl keeps.

import package::bounce::mean::{demodulation_albedo, is_glossy};
import package::core::brdf::lambert_brdf;
import package::core::estimator::estimate_as_set;
import package::core::frame::frame;
import package::core::material::{diffuse_albedo, material_at, surface_at};
import package::core::ray::PLAIN_RAYS;
import package::core::sampling::DirectionSample;
import package::generated::SAMPLING_MIRROR;
import package::materials::shading_model::surface_brdf;

struct Reflected {
    demodulated: vec3f,
    sharp: vec3f, // what smooth lobes reflect
}

fn estimate_at(pixel: vec2i, sampled: DirectionSample, radiance: vec3f) -> vec3f {
    let reflected = reflected_at(pixel, sampled, radiance);
    return demodulation_albedo(pixel) * reflected.demodulated + reflected.sharp;
}

fn reflected_at(pixel: vec2i, sampled: DirectionSample, radiance: vec3f) -> Reflected {
    let white = estimate_as_set(vec3f(1.0), sampled, radiance);
    if PLAIN_RAYS || frame.rays.sampling == SAMPLING_MIRROR {
        return Reflected(white, vec3f(0.0));
    }
    if !is_glossy() {
        return Reflected(diffuse_albedo(white, material_at(pixel)), vec3f(0.0));
    }
    return glossy_reflection(pixel, sampled.direction, white / lambert_brdf(vec3f(1.0)));
}

// `light` is cos θ · L / pdf. The rougher a lobe is, the more of it may be blurred.
fn glossy_reflection(pixel: vec2i, direction: vec3f, light: vec3f) -> Reflected {
    let surface = surface_at(pixel);
    let lobes = surface_brdf(surface, direction, false);
    let material = surface.material;
    let smoothest = select(material.roughness, min(material.roughness, material.coat_roughness), material.coat > 0.0);
    let blur = smoothstep(0.15, 0.5, smoothest);
    return Reflected((lobes.diffuse + blur * lobes.specular) * light / demodulation_albedo(pixel), (1.0 - blur) * lobes.specular * light);
}
