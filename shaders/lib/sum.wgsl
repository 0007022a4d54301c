// A pixel of the final picture, term by term.

// A student's, while their shader is open, and otherwise ours.
@group(0) @binding(63) var shown_direct: texture_2d<f32>;
@group(0) @binding(64) var<storage, read_write> shown_bounce: array<vec4f>;
// These are empty while there is nothing to hold.
@group(0) @binding(65) var filtered_texture: texture_2d<u32>;
@group(0) @binding(66) var occlusion_texture: texture_2d<f32>;
@group(0) @binding(67) var ambient_texture: texture_2d<f32>;

fn shown_direct_at(pixel: vec2i) -> vec3f {
    return textureLoad(shown_direct, pixel, 0).rgb;
}

fn indirect_at(pixel: vec2i) -> vec3f {
    return select(bounce_at(pixel), shown_bounce[index_of(pixel)].rgb, is_on(frame.recipe.shows_student));
}

fn denoised_at(pixel: vec2i) -> vec3f {
    let filtered = estimate_in(filtered_texture, pixel);
    return select(indirect_at(pixel), tint_at(pixel) * filtered.light + sharp_reflection_at(pixel), filtered.depth > 0.0);
}

fn ssao_at(pixel: vec2i) -> f32 {
    return 1.0 - textureLoad(occlusion_texture, pixel, 0).a;
}

fn ssdo_at(pixel: vec2i) -> vec3f {
    return ambient_albedo(surface_at(pixel)) * textureLoad(occlusion_texture, pixel, 0).rgb;
}

// The terms that need no marched ray.
struct AmbientTerms {
    emission: vec3f,
    diffuse: vec3f, // from the environment, or from SSDO
    specular: vec3f,
    baked: vec3f,
    has_the_sun: u32, // in `baked`
}

// Occlusion scales these, and never the sun or the rays, which find their own.
fn ambient_terms(pixel: vec2i) -> AmbientTerms {
    let surface = surface_at(pixel);
    let open = surface.finish.occlusion * ssao_at(pixel);
    let albedo = ambient_albedo(surface);
    var terms = AmbientTerms(surface.finish.emission, vec3f(0.0), vec3f(0.0), vec3f(0.0), 0u);
    if is_on(frame.recipe.with_specular_environment) {
        terms.specular = open * specular_environment(surface);
    }
    if frame.ambient.baked != BAKED_OFF {
        let baked = baked_light(pixel);
        terms.baked = select(open, 1.0, baked.has_the_sun) * albedo * baked.light;
        terms.has_the_sun = u32(baked.has_the_sun);
    } else if frame.ambient.occlusion == OCCLUSION_SSDO {
        terms.diffuse = surface.finish.occlusion * ssdo_at(pixel);
    } else if is_on(frame.recipe.with_diffuse_environment) {
        terms.diffuse = open * albedo * diffuse_environment(surface.normal, frame.ambient.bands);
    }
    return terms;
}

// The share of a surface's light that gets through the fog.
fn fog_factor(depth: f32) -> f32 {
    let recipe = frame.recipe;
    let thickness = recipe.fog_density * depth;
    switch recipe.fog {
        case FOG_LINEAR: { return saturate((recipe.fog_end - depth) / max(recipe.fog_end - recipe.fog_start, 1e-20)); }
        case FOG_EXP: { return exp(-thickness); }
        case FOG_EXP2: { return exp(-thickness * thickness); }
        default: { return 1.0; }
    }
}

// The ambient texture's alpha says whether it has the sun in it already.
fn sum_of(direct: vec3f, bounce_light: vec3f, pixel: vec2i) -> vec3f {
    let ambient = textureLoad(ambient_texture, pixel, 0);
    let sunlight = select(vec3f(0.0), direct, is_on(frame.recipe.with_direct) && ambient.a == 0.0);
    let light = sunlight + select(vec3f(0.0), bounce_light, is_on(frame.recipe.with_bounce)) + ambient.rgb;
    let clear = fog_factor(depth_at(pixel));
    return clear * light + (1.0 - clear) * frame.recipe.fog_colour;
}

fn final_at(pixel: vec2i) -> vec3f {
    return sum_of(shown_direct_at(pixel), denoised_at(pixel), pixel);
}
