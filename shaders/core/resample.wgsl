// Draws an image over the whole viewport, to make a mipmap or a reduced copy.

var original: texture_2d<f32>;
var original_sampler: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

// One triangle, twice the viewport's size.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

@fragment
fn copy(corner: Corner) -> @location(0) vec4f {
    return textureSample(original, original_sampler, corner.uv);
}

// Alpha comes from the full-size image, so that a mask keeps its coverage.
@fragment
fn copy_keeping_coverage(corner: Corner) -> @location(0) vec4f {
    return vec4f(textureSample(original, original_sampler, corner.uv).rgb, textureSampleLevel(original, original_sampler, corner.uv, 0.0).a);
}
