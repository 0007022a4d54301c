// Each pixel's mean over its paths so far: of their light, and of the parts that path_light.wgsl splits it into.

import package::core::spaces::index_of;

@optional var<storage, read_write> path_means: array<vec4f>;
@optional var<storage, read_write> path_part_means: array<vec4f>;

fn path_traced_at(pixel: vec2i) -> vec3f {
    return path_means[index_of(pixel)].rgb;
}

// Each of the chosen pixel's paths: its light, and then its parts.
var<storage, read_write> pixel_paths: array<mat2x4f>;
