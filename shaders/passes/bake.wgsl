// Bakes the lightmap and the probes with the ray tracer, one ray each a dispatch.

struct Charted {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

// Unfolds an object into its tile of the lightmap, to find the point that each texel stands for.
@vertex
fn place(vertex: Vertex, @builtin(instance_index) tile: u32) -> Charted {
    let across = 2.0 * place_in_lightmap(vertex.uv, tile) / f32(frame.ambient.lightmap_side) - 1.0;
    return Charted(vec4f(across.x, -across.y, 0.5, 1.0), vertex.position, vertex.normal.xyz);
}

struct Site {
    @location(0) position: vec4f,
    @location(1) normal: vec4f,
}

@fragment
fn chart(point: Charted, @builtin(front_facing) is_front: bool) -> Site {
    let scale = 1.0 / length(frame.camera.scene_max - frame.camera.scene_min);
    let flat = cross(dpdy(point.position) * scale, dpdx(point.position) * scale) * select(-1.0, 1.0, is_front);
    return Site(vec4f(point.position, 1.0), vec4f(normalize(select(flat, point.normal, length(point.normal) > 0.1)), 0.0));
}

@group(0) @binding(100) var site_positions: texture_2d<f32>;
@group(0) @binding(101) var site_normals: texture_2d<f32>;

// The light along a ray, and 0 if it met the back of something, or else 1.
fn baked_ray(origin: vec3f, direction: vec3f, seed: u32) -> vec4f {
    let ray = Ray(origin, direction, seed);
    let hit = first_hit(ray, false);
    return vec4f(light_along_path(ray, hit), f32(!hit.found || !is_back(hit, direction)));
}

@compute @workgroup_size(8, 8)
fn bake_lightmap(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(vec2u(id.x, id.y + slice.first_row));
    let site = textureLoad(site_positions, texel, 0);
    if any(texel >= vec2i(frame.ambient.lightmap_side, i32(slice.end_row))) || site.w == 0.0 {
        return;
    }
    let normal = textureLoad(site_normals, texel, 0).xyz;
    let origin = site.xyz + 10.0 * geometry.nudge * normal;
    let random = dealt_pair(texel, slice.ray_number);
    let found = baked_ray(origin, world_from_local(normal) * sample_cosine(random), path_seed(texel, slice.ray_number));
    let sunlight = reflected_sunlight(vec3f(1.0), normal, true_visibility(origin, normal, random));
    let entry = &lightmap[texel.y * frame.ambient.lightmap_side + texel.x];
    let share = 1.0 / f32(slice.rays_so_far + 1u);
    *entry = LightmapTexel(mix(entry.indirect, found.rgb, share), mix(entry.trust, found.a, share), mix(entry.sunlight, sunlight, share));
}

@compute @workgroup_size(64)
fn bake_probes(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&light_probes) {
        return;
    }
    let direction = sample_sphere(sobol_pair(hash(id.x), slice.ray_number));
    let found = baked_ray(probe_position(probe_cell(i32(id.x))), direction, path_seed(vec2i(id.xy), slice.ray_number));
    let entry = &light_probes[id.x];
    let share = 1.0 / f32(slice.rays_so_far + 1u);
    let basis = harmonic_basis(direction);
    for (var index = 0; index < 9; index++) {
        entry.light[index] = mix(entry.light[index], 4.0 * PI * found.rgb * basis[index], share);
    }
    entry.trust = mix(entry.trust, found.a, share);
}
