// The terms of the direct light, as views.

import package::lights::direct::{direct_lobes, incident_light_at};
import package::lights::lamps::result::{lamp_diffuse_at, lamp_specular_at};

fn distribution_at(pixel: vec2i) -> f32 {
    return direct_lobes(pixel).distribution;
}

fn masking_at(pixel: vec2i) -> f32 {
    return direct_lobes(pixel).masking;
}

fn fresnel_at(pixel: vec2i) -> vec3f {
    return direct_lobes(pixel).fresnel;
}

fn direct_diffuse_at(pixel: vec2i) -> vec3f {
    return direct_lobes(pixel).diffuse * incident_light_at(pixel) + lamp_diffuse_at(pixel);
}

fn direct_specular_at(pixel: vec2i) -> vec3f {
    return direct_lobes(pixel).specular * incident_light_at(pixel) + lamp_specular_at(pixel);
}
