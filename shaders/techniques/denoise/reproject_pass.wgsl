// Temporal reprojection (Nehab et al. 2007): after the camera has moved, finds where each surface was in the last
// picture and takes its light along.

import package::core::frame::frame;
import package::core::gbuffer::{depth_at, face_normal_at, has_surface, normal_at, position_at};
import package::core::spaces::{centre_of, is_on_screen};
import package::generated::PreviousFrame;
import package::techniques::denoise::texel::{FilterTexel, filter_texel_in, pack_filter_texel};

var<uniform> previous: PreviousFrame;
var filter_in: texture_2d<u32>;
var history_out: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_on_screen(centre_of(pixel)) {
        textureStore(history_out, pixel, select(vec4u(0u), pack_filter_texel(history_of(pixel)), has_surface(pixel)));
    }
}

// Blends the four nearest pixels of the previous frame, leaving out any that showed another surface.
fn history_of(pixel: vec2i) -> FilterTexel {
    let camera = previous.camera;
    let offset = position_at(pixel) - camera.position;
    let depth = dot(offset, camera.forward);
    let screen = vec2f(dot(offset, camera.right), -dot(offset, camera.up)) * camera.focal_length / depth + 0.5 * camera.size;
    let normal = normal_at(pixel);
    let face_normal = face_normal_at(pixel);
    var sum = vec4f(0.0);
    var history = 0.0;
    var total = 0.0;
    for (var tap = 0; tap < 4; tap++) {
        let centre = floor(screen - 0.5) + 0.5 + vec2f(vec2i(tap & 1, tap >> 1u));
        let then = filter_texel_in(filter_in, vec2i(centre));
        let across = (centre - 0.5 * camera.size) / camera.focal_length;
        let seen = then.depth * (camera.forward + across.x * camera.right - across.y * camera.up);
        let fits = depth > 0.0 && then.depth > 0.0 && all(centre > vec2f(0.0)) && all(centre < camera.size)
            && abs(dot(seen - offset, face_normal)) < depth / camera.focal_length && dot(then.normal, normal) > 0.9;
        let tent = 1.0 - abs(centre - screen);
        let weight = select(0.0, tent.x * tent.y, fits);
        sum += weight * vec4f(then.light, then.deviation * then.deviation);
        history += weight * min(then.history + previous.rays, previous.max_history);
        total += weight;
    }
    let means = sum / max(total, 1e-6);
    // Pixels that come from one pixel of a smaller picture share its rays.
    let scale = min(camera.size.y / frame.camera.size.y, 1.0);
    return FilterTexel(means.rgb, sqrt(means.a), depth_at(pixel), normal, history * scale * scale);
}
