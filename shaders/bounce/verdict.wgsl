// Was the march right? The same ray is traced through the triangles, and the two are compared.

import package::bounce::reflection::{estimate_at, reflected_at};
import package::core::frame::{frame, is_on};
import package::core::gbuffer::{depth_at, face_normal_at, position_at};
import package::core::random::path_seed;
import package::core::ray::{MIN_ORIGIN_OFFSET, Ray};
import package::core::sampling::{DirectionSample, cosine_pdf};
import package::core::spaces::{pixel_width, project};
import package::core::trace_log::step_length;
import package::generated::{
    FATE_ESCAPED, FATE_HIDDEN, FATE_OFF_SCREEN, FATE_VISIBLE, GatheredRay, METHOD_RAYTRACED, OUTCOME_ESCAPED,
    OUTCOME_HIT, OUTCOME_OUT_OF_STEPS, TECHNIQUE_RSM, TECHNIQUE_SCREEN, Truth, VERDICT_FALSE_HIT, VERDICT_GAVE_UP,
    VERDICT_HIDDEN, VERDICT_OFF_SCREEN, VERDICT_RIGHT_HIT, VERDICT_RIGHT_MISS, VERDICT_STEPPED_OVER
};
import package::reference::bvh::{NO_OBJECT, object_of};
import package::reference::hit::{fate_of, first_hit};
import package::reference::surface::material_of_hit;
import package::techniques::path_tracing::path::path_radiance;

const RIGHT_WITHIN_PIXELS = 2.0;

fn judge(pixel: vec2i, ray_number: u32, marched: GatheredRay) -> Truth {
    // A march may start on the surface itself; a true ray that did would hit it at once.
    let height = dot(marched.origin - position_at(pixel), face_normal_at(pixel));
    let least = MIN_ORIGIN_OFFSET * pixel_width(depth_at(pixel));
    let lift = select(0.0, least, height < 0.5 * least);
    let ray = Ray(marched.origin + lift * face_normal_at(pixel), marched.direction, path_seed(pixel, ray_number));
    let hit = first_hit(ray, false);

    var truth: Truth;
    let pdf = select(marched.pdf, cosine_pdf(marched.cos_theta), marched.pdf == 0.0);
    let sampled = DirectionSample(marched.direction, marched.cos_theta, pdf);
    let radiance = path_radiance(ray, hit);
    truth.contribution = estimate_at(pixel, sampled, radiance);
    truth.demodulated = reflected_at(pixel, sampled, radiance).demodulated;
    truth.fate = fate_of(ray, hit);
    truth.distance = select(0.0, hit.distance, hit.found);
    truth.position = ray.origin + truth.distance * ray.direction;
    truth.seen_at = project(truth.position);
    truth.object = select(NO_OBJECT, object_of(hit), hit.found);
    truth.is_metal = u32(hit.found && material_of_hit(hit, vec3f(0.0)).metalness > 0.5);
    truth.verdict = verdict_of(marched, truth);
    return truth;
}

fn verdict_of(marched: GatheredRay, truth: Truth) -> u32 {
    // Only the depth buffer's answers can be wrong in the ways below. A texel of a reflective shadow map may be
    // blocked, and a volume's samples get no verdict at all.
    let has_handed_over = is_on(frame.rays.is_hybrid) && marched.outcome != OUTCOME_HIT && marched.outcome != OUTCOME_ESCAPED;
    if has_handed_over || frame.rays.technique != TECHNIQUE_SCREEN {
        let is_blocked = frame.rays.technique == TECHNIQUE_RSM && truth.distance < 0.95 * marched.distance;
        return select(select(VERDICT_RIGHT_HIT, VERDICT_FALSE_HIT, is_blocked), VERDICT_RIGHT_MISS, truth.fate == FATE_ESCAPED);
    }
    if marched.outcome == OUTCOME_HIT {
        // A student's ray may go into its own surface, which it does meet at once.
        let is_right = truth.fate == FATE_VISIBLE && is_same_hit(marched, truth) && marched.cos_theta > -0.01;
        // The ray tracer is the truth, wherever it lands.
        return select(VERDICT_FALSE_HIT, VERDICT_RIGHT_HIT, is_right || frame.march.method == METHOD_RAYTRACED);
    }
    switch truth.fate {
        case FATE_ESCAPED: { return VERDICT_RIGHT_MISS; }
        case FATE_OFF_SCREEN: { return VERDICT_OFF_SCREEN; }
        case FATE_HIDDEN: { return VERDICT_HIDDEN; }
        default: {
            let gave_up = marched.outcome == OUTCOME_OUT_OF_STEPS && truth.distance > marched.distance;
            return select(VERDICT_STEPPED_OVER, VERDICT_GAVE_UP, gave_up);
        }
    }
}

fn is_same_hit(marched: GatheredRay, truth: Truth) -> bool {
    let pixels_apart = abs(floor(truth.seen_at.xy) - vec2f(marched.hit_pixel));
    let within_a_step = abs(truth.distance - marched.distance) < step_length;
    return max(pixels_apart.x, pixels_apart.y) <= RIGHT_WITHIN_PIXELS || within_a_step;
}
