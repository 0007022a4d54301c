// What a march makes of a surface in the depth buffer.

import package::bounce::result::MarchResult;
import package::core::frame::frame;
import package::core::gbuffer::face_normal_at;
import package::core::ray::Ray;
import package::core::ray_settings::has_march_test;
import package::core::spaces::pixel_width;
import package::generated::{OUTCOME_BACK_FACE, OUTCOME_HIT};
import package::lights::direct::radiance_at;

// A hybrid's march ends where the ray first passes behind a surface, and says here whether that is why.
override STOPS_BEHIND: bool = false;
var<private> went_behind: bool;

// The depth buffer holds only the front of things. A surface is taken to be solid from there to
// this depth, and a ray that is deeper still has passed behind it.
fn back_of_surface(depth: f32) -> f32 {
    return depth + max(frame.march.min_thickness, frame.march.thickness_in_pixels * pixel_width(depth));
}

fn screen_hit(ray: Ray, pixel: vec2i, distance: f32) -> MarchResult {
    // A ray that comes at a surface from behind has really met the object's far side, which the
    // camera cannot see. The light on the near side is not its to take.
    if has_march_test(frame.march.back_face_test) && dot(ray.direction, face_normal_at(pixel)) > 0.0 {
        return MarchResult(OUTCOME_BACK_FACE, distance, pixel, vec3f(0.0));
    }
    return MarchResult(OUTCOME_HIT, distance, pixel, radiance_at(pixel));
}
