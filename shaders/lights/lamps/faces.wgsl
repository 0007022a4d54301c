// A lamp's shadow map is the six faces of a cube around it. A narrow spot needs only the first.

import package::generated::LampView;

// A vector's parts to the right of the lamp's axis, above it and along it.
fn to_lamp_space(view: LampView, vector: vec3f) -> vec3f {
    return vec3f(dot(vector, view.right), dot(vector, view.up), dot(vector, view.forward));
}

// The faces look ahead, right, left, up, down and back.
fn face_of(view: LampView, point: vec3f) -> u32 {
    let size = abs(point);
    if view.faces <= 1u || (point.z >= size.x && point.z >= size.y) {
        return 0u;
    }
    if -point.z >= size.x && -point.z >= size.y {
        return 5u;
    }
    return select(3u + u32(point.y < 0.0), 1u + u32(point.x < 0.0), size.x > size.y);
}

// Turns a vector of the lamp's space so that z runs along a face's axis.
fn to_face_space(v: vec3f, face: u32) -> vec3f {
    switch face {
        case 1u: { return vec3f(-v.z, v.y, v.x); }
        case 2u: { return vec3f(v.z, v.y, -v.x); }
        case 3u: { return vec3f(v.x, -v.z, v.y); }
        case 4u: { return vec3f(v.x, v.z, -v.y); }
        case 5u: { return vec3f(-v.x, v.y, -v.z); }
        default: { return v; }
    }
}
