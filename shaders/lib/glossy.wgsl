// Drawing rays for a shiny surface: some from its matte part, and the rest from its lobes.

// A mirror's normal around +Z, in proportion to D · cos θ.
fn sample_ggx(random: vec2f, roughness: f32) -> vec3f {
    let tangent = roughness * roughness * sqrt(random.x / (1.0 - random.x));
    return normalize(around_z(tangent, 1.0, random.y));
}

// Of the direction that such a mirror reflects the eye into.
fn ggx_pdf(surface: Surface, direction: vec3f, roughness: f32) -> f32 {
    let halfway = halfway_between(direction, surface.to_eye);
    // A mirror reflects alike from either side.
    let upright = faceForward(halfway, -surface.normal, halfway);
    let density = ggx_distribution(surface.normal, upright, roughness) * dot(surface.normal, upright);
    return density / (4.0 * facing(halfway, surface.to_eye));
}

// The chances of the coat's lobe, the base's, and the matte part.
fn lobe_chances(surface: Surface) -> vec3f {
    let finish = surface.finish;
    let weights = vec3f(0.3 * finish.coat, 0.3 + 0.7 * finish.metalness, 1.0 - finish.metalness);
    return weights / (weights.x + weights.y + weights.z);
}

// Any of the three could have drawn a direction, so its pdf is their mix. A ray that would go
// into the surface is folded back out, which is a second way to draw it.
fn glossy_pdf(surface: Surface, direction: vec3f) -> f32 {
    let folded = reflect(direction, surface.normal);
    let finish = surface.finish;
    return dot(lobe_chances(surface), vec3f(
        ggx_pdf(surface, direction, finish.coat_roughness) + ggx_pdf(surface, folded, finish.coat_roughness),
        ggx_pdf(surface, direction, finish.roughness) + ggx_pdf(surface, folded, finish.roughness),
        select(cosine_pdf(dot(direction, surface.normal)), uniform_pdf(), frame.bounce.sampling == SAMPLING_UNIFORM),
    ));
}

fn sample_glossy(surface: Surface, random: vec2f) -> DirectionSample {
    // The first number chooses a lobe, and what is left of it serves again.
    let chances = lobe_chances(surface);
    let lobe = i32(random.x >= chances.x) + i32(random.x >= chances.x + chances.y && chances.z > 0.0);
    let starts = vec3f(0.0, chances.x, chances.x + chances.y);
    let again = vec2f(min((random.x - starts[lobe]) / chances[lobe], 0.999999), random.y);
    var direction = sample_direction(frame.bounce.sampling, surface.normal, -surface.to_eye, again).direction;
    if lobe < 2 {
        let mirror = sample_ggx(again, select(surface.finish.roughness, surface.finish.coat_roughness, lobe == 0));
        direction = reflect(-surface.to_eye, world_from_local(surface.normal) * mirror);
        direction = select(direction, reflect(direction, surface.normal), dot(direction, surface.normal) < 0.0);
    }
    return DirectionSample(direction, dot(direction, surface.normal), max(glossy_pdf(surface, direction), 1e-6));
}
