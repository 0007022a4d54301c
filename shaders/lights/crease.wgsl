// Where two thin walls meet, a shadow filter's taps reach through the other wall, and light leaks along the seam.
// No bias on the receiver's own normal helps, so the lookup is moved away from the other wall too.

import package::core::gbuffer::{depth_at, face_normal_at, has_surface, position_at};
import package::core::spaces::{centre_of, pixel_under, pixel_width};

// Takes a pixel's point this far from the walls that it forms a crease with, and from its own. It is 0 away from any.
fn crease_offset(pixel: vec2i, to_light: vec3f, clearance: f32) -> vec3f {
    let position = position_at(pixel);
    let normal = face_normal_at(pixel);
    let width = pixel_width(depth_at(pixel));
    // At a graze, the taps reach further along the surface, and so through a wall that stands toward the light.
    let along_surface = clearance / max(dot(normal, to_light), 0.1);
    let reach = min(ceil(1.5 * along_surface / width) + 1.0, 32.0);
    var offset = clearance * normal;
    var is_in_crease = false;
    var way = vec2f(reach, 0.0);
    for (var side = 0; side < 4; side++) {
        let other = pixel_under(centre_of(pixel) + way);
        let apart = position_at(other) - position;
        let other_normal = face_normal_at(other);
        let height = -dot(apart, other_normal);
        let is_wall = has_surface(other) & (dot(apart, normal) > 0.0) & (dot(normal, other_normal) < 0.75)
            & (height > -0.05 * width) & (height < max(clearance, -along_surface * dot(other_normal, to_light)))
            & (length(apart) < 16.0 * reach * width);
        offset += select(0.0, max(clearance - height - dot(offset, other_normal), 0.0), is_wall) * other_normal;
        is_in_crease |= is_wall;
        way = vec2f(-way.y, way.x);
    }
    return select(vec3f(0.0), offset, is_in_crease);
}
