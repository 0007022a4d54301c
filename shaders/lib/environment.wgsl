// Light from all around, from infinitely far away.

fn environment_radiance() -> vec3f {
    return vec3f(f32(frame.bounce.environment == ENVIRONMENT_WHITE));
}

// As if nothing stood in its way. Even light of radiance L gives the irradiance πL.
fn reflected_environment(pixel: vec2i) -> vec3f {
    return lambert_brdf(albedo_at(pixel)) * PI * environment_radiance();
}

// What a ray that finds nothing brings back.
fn light_of_a_miss() -> vec3f {
    return select(vec3f(0.0), environment_radiance(), frame.bounce.miss == MISS_ENVIRONMENT);
}
