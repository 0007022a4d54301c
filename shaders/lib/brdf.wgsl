// How a matte surface reflects light.

// It sends the same radiance L every way, so the power that leaves it is L·cos θ summed over the
// hemisphere: πL. To give back the share ρ of what arrived, it must divide by π.
fn lambert_brdf(albedo: vec3f) -> vec3f {
    if is_on(frame.mistakes.no_pi) {
        return albedo;
    }
    return albedo / PI;
}

// A slanted surface spreads the same light over more area.
fn sun_cosine(normal: vec3f) -> f32 {
    return max(dot(normal, frame.sun.to_sun), 0.0);
}

// L = ρ/π · cos θ · E · V
fn reflected_sunlight(albedo: vec3f, normal: vec3f, visibility: f32) -> vec3f {
    return lambert_brdf(albedo) * sun_cosine(normal) * frame.sun.irradiance * visibility;
}

// One number for a colour, where amounts of light are compared.
fn brightness(light: vec3f) -> f32 {
    return (light.r + light.g + light.b) / 3.0;
}
