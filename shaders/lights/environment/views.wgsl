// The environment's charts.

import package::core::chart::in_chart;
import package::core::frame::frame;
import package::lights::environment::environment::{
    ROUGHEST_LEVEL, diffuse_environment, direction_in_map, environment_level, environment_sampler, place_in_map,
    split_sum, to_map_space, unity_fit
};

@optional var exact_diffuse: texture_2d<f32>;

fn harmonics_chart(pixel: vec2i) -> vec3f {
    let place = in_chart(pixel);
    let normal = direction_in_map(place.uv);
    let exact = frame.environment.strength * textureSampleLevel(exact_diffuse, environment_sampler, place_in_map(to_map_space(normal)), 0.0).rgb;
    return select(diffuse_environment(normal, u32(place.tile) + 1u), exact, place.tile == 3);
}

// Level 5 is left out, to fill the rows.
fn prefiltered_chart(pixel: vec2i) -> vec3f {
    let place = in_chart(pixel);
    return environment_level(direction_in_map(place.uv), select(f32(place.tile), ROUGHEST_LEVEL, place.tile == 5));
}

// The table on the left and Unity's fit on the right, for a plastic above and a white metal below.
fn split_sum_chart(pixel: vec2i) -> vec3f {
    let place = in_chart(pixel);
    let metalness = f32(place.tile / 2);
    let f0 = vec3f(mix(0.04, 1.0, metalness));
    return select(split_sum(f0, place.uv.x, place.uv.y), unity_fit(f0, metalness, place.uv.x, place.uv.y), place.tile % 2 == 1);
}
