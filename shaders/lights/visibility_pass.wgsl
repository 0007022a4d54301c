// Fills the GBuffer's visibility channel from the shadow map, or from the distance field.

import package::core::gbuffer::{has_surface, position_at};
import package::core::spaces::{centre_of, is_on_screen};
import package::lights::light::mapped_visibility;
import package::lights::sdf::field::is_in_field;
import package::lights::sdf::sphere_trace::field_shadow;

override HAS_DISTANCE_FIELD: bool = false;

var visibility_out: texture_storage_2d<r32float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    if is_on_screen(centre_of(pixel)) {
        textureStore(visibility_out, pixel, vec4f(find_visibility(pixel)));
    }
}

fn find_visibility(pixel: vec2i) -> f32 {
    if !has_surface(pixel) {
        return 0.0;
    }
    if HAS_DISTANCE_FIELD && is_in_field(position_at(pixel)) {
        return field_shadow(pixel).visibility;
    }
    return mapped_visibility(pixel);
}
