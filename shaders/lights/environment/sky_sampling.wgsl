// Drawing directions toward the sky. Cosine or BRDF sampling serves its even part well, so the table that is used
// here holds only what is brighter than the mean (Karlík et al. 2019), such as a sun.

import package::core::frame::{PI, frame};
import package::core::optional::load_clamped;
import package::core::sampling::{cosine_pdf, sample_cosine, world_from_local};
import package::generated::INFINITELY_FAR;
import package::lights::environment::environment::{
    direction_in_map, environment_radiance, from_map_space, place_in_map, to_map_space
};
import package::lights::light_sample::LightSample;
import package::lights::sun::sun::sunlight_passes;

// Each row holds the running sum of its cells' chances. The last column holds that of the rows' chances.
@optional var environment_cdf: texture_2d<f32>;

// The span of the running sum that belongs to an entry, along a line of the table.
fn cdf_span(first: vec2i, step: vec2i, index: i32) -> vec2f {
    let before = load_clamped(environment_cdf, first + step * max(index - 1, 0)).r;
    return vec2f(select(before, 0.0, index == 0), load_clamped(environment_cdf, first + step * index).r);
}

// Inverts a running sum by bisection: the entry's index, plus the place within it.
fn invert_cdf(first: vec2i, step: vec2i, count: i32, random: f32) -> f32 {
    var index = 0;
    for (var half = count / 2; half > 0; half /= 2) {
        index += select(0, half, load_clamped(environment_cdf, first + step * (index + half - 1)).r <= random);
    }
    let span = cdf_span(first, step, index);
    return f32(index) + clamp((random - span.x) / max(span.y - span.x, 1e-12), 0.001, 0.999);
}

fn sky_cells() -> vec2i {
    return max(vec2i(textureDimensions(environment_cdf)) - vec2i(1, 0), vec2i(1));
}

fn bright_sky_direction(random: vec2f) -> vec3f {
    let cells = sky_cells();
    let row = invert_cdf(vec2i(cells.x, 0), vec2i(0, 1), cells.y, random.x);
    let column = invert_cdf(vec2i(0, i32(row)), vec2i(1, 0), cells.x, random.y);
    return from_map_space(direction_in_map(vec2f(column, row) / vec2f(cells)));
}

// A cell covers 2π · π · sin θ / their count of the sphere.
fn bright_sky_pdf(direction: vec3f) -> f32 {
    let cells = sky_cells();
    let cell = min(vec2i(place_in_map(to_map_space(direction)) * vec2f(cells)), cells - 1);
    let row = cdf_span(vec2i(cells.x, 0), vec2i(0, 1), cell.y);
    let column = cdf_span(vec2i(0, cell.y), vec2i(1, 0), cell.x);
    return (row.y - row.x) * (column.y - column.x) * f32(cells.x * cells.y) / (2.0 * PI * PI * max(length(direction.xz), 1e-6));
}

// The first number chooses between the bright parts and another sampler, and what is left of it serves again.
struct SkyChoice {
    is_bright: bool,
    random: vec2f,
}

fn choose_sky_sampler(random: vec2f) -> SkyChoice {
    let share = frame.environment.bright_share;
    let is_bright = random.x < share;
    let again = select((random.x - share) / (1.0 - share), random.x / max(share, 1e-6), is_bright);
    return SkyChoice(is_bright, vec2f(min(again, 0.999999), random.y));
}

// Either sampler could have drawn a direction, so its pdf is their mix.
fn mixed_sky_pdf(direction: vec3f, other_pdf: f32) -> f32 {
    return mix(other_pdf, bright_sky_pdf(direction), frame.environment.bright_share);
}

fn sky_sample(normal: vec3f, direction: vec3f, pdf: f32) -> LightSample {
    let irradiance = environment_radiance(direction) * max(dot(normal, direction), 0.0) / max(pdf, 1e-12);
    return LightSample(direction, INFINITELY_FAR, irradiance, sunlight_passes(), pdf, true);
}

// For a matte surface.
fn sample_sky(normal: vec3f, random: vec2f) -> LightSample {
    let choice = choose_sky_sampler(random);
    let direction = select(world_from_local(normal) * sample_cosine(choice.random), bright_sky_direction(choice.random), choice.is_bright);
    return sky_sample(normal, direction, sky_pdf(normal, direction));
}

fn sky_pdf(normal: vec3f, direction: vec3f) -> f32 {
    return mixed_sky_pdf(direction, cosine_pdf(max(dot(normal, direction), 0.0)));
}
