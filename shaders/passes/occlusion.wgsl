// Two short cuts beside the march. Each tests a few nearby points, and marches no ray.

@group(0) @binding(100) var occlusion_out: texture_storage_2d<rgba32float, write>;

override OCCLUSION: u32 = OCCLUSION_SSAO;

const POINTS = 48u;

// SSAO counts the points that lie in the open. SSDO takes the environment's light from just those
// directions, and from the others the direct light of whatever covers them.
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if !is_on_screen(centre_of(pixel)) {
        return;
    }
    let origin = ray_origin(pixel);
    let basis = world_from_local(normal_at(pixel));
    let radius = frame.ambient.occlusion_radius;
    var sum = vec4f(0.0);
    for (var index = 0u; index < POINTS; index++) {
        let direction = basis * sample_cosine(dealt_pair(pixel, index));
        let point = project(origin + radius * sqrt(fract(0.618034 * f32(index) + 0.3)) * direction);
        let under = pixel_under(point.xy);
        let behind = point.z - depth_at(under);
        // A surface far in front of the point is something else, and hides nothing.
        let is_covered = (point.z > 0.0) & is_on_screen(point.xy) & has_surface(under) & (behind > 0.0) & (behind < radius);
        var light = vec3f(0.0);
        if OCCLUSION == OCCLUSION_SSDO {
            let bounced = radiance_at(under) * f32(dot(face_normal_at(under), direction) < 0.0);
            light = select(frame.ambient.strength * textureSampleLevel(prefiltered, environment_sampler, place_in_map(unturned(direction)), 3, 0.0).rgb, bounced, is_covered);
        }
        sum += vec4f(light, f32(is_covered));
    }
    textureStore(occlusion_out, pixel, sum / f32(POINTS));
}
