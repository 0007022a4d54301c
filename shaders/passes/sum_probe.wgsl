// Records one pixel's terms, its BRDF in the plane of its normal and the eye, and the fog's curve.

const POINTS = 192u;

struct SumRecord {
    terms: array<vec3f, 8>, // in the order of `Term` in src/trace/sum.rs
    finish: Finish,
    depth: f32,
    fog_factor: f32,
    eye_angle: f32,
    brdf: array<vec3f, POINTS>, // the light's angle from the normal, the diffuse part, and the whole
    fog: array<vec2f, POINTS>,
}

@group(0) @binding(100) var<storage, read_write> sum: SumRecord;

@compute @workgroup_size(POINTS)
fn main(@builtin(local_invocation_index) point: u32) {
    let pixel = probe.pixel;
    let surface = surface_at(pixel);
    let eye_angle = acos(saturate(dot(surface.normal, surface.to_eye)));
    let away = -surface.to_eye + dot(surface.normal, surface.to_eye) * surface.normal;
    let tangent = select(world_from_local(surface.normal)[0], normalize(away), length(away) > 1e-4);
    // The points crowd around the mirror direction, where a lobe may be very narrow.
    let share = 2.0 * f32(point) / f32(POINTS - 1u) - 1.0;
    let angle = eye_angle + share * abs(share) * (0.495 * PI - sign(share) * eye_angle);
    let lobes = surface_brdf(surface, cos(angle) * surface.normal + sin(angle) * tangent, true);
    sum.brdf[point] = vec3f(angle, brightness(lobes.diffuse), brightness(lobes.diffuse + lobes.specular));
    let far = max(1.2 * depth_at(pixel), length(frame.camera.scene_max - frame.camera.scene_min)) * f32(point) / f32(POINTS - 1u);
    sum.fog[point] = vec2f(far, fog_factor(far));
    if point > 0u {
        return;
    }

    let ambient = ambient_terms(pixel);
    let has_sun = f32(is_on(frame.recipe.with_direct) && ambient.has_the_sun == 0u);
    let highlight = sun_lobes(pixel).specular * sunlight_at(pixel);
    let bounce = f32(frame.recipe.with_bounce) * denoised_at(pixel);
    let diffuse = select(sun_lobes(pixel).diffuse * sunlight_at(pixel), shown_direct_at(pixel), is_on(frame.recipe.shows_student));
    let light = has_sun * (diffuse + highlight) + ambient.emission + bounce + ambient.diffuse + ambient.specular + ambient.baked;
    sum.fog_factor = fog_factor(depth_at(pixel));
    let fog = (1.0 - sum.fog_factor) * (frame.recipe.fog_colour - light);
    sum.terms = array(has_sun * diffuse, has_sun * highlight, ambient.emission, bounce, ambient.diffuse, ambient.specular, ambient.baked, fog);
    sum.finish = surface.finish;
    sum.depth = depth_at(pixel);
    sum.eye_angle = eye_angle;
}
