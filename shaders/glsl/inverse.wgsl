// GLSL's `inverse`, which WGSL lacks: the adjugate over the determinant.

fn inverse2(m: mat2x2f) -> mat2x2f {
    return mat2x2f(m[1][1], -m[0][1], -m[1][0], m[0][0]) * (1.0 / determinant(m));
}

fn inverse3(m: mat3x3f) -> mat3x3f {
    return transpose(mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) * (1.0 / determinant(m));
}

// The vector whose dot product with any d is the determinant of (d, a, b, c).
fn cross4(a: vec4f, b: vec4f, c: vec4f) -> vec4f {
    return vec4f(
        dot(a.yzw, cross(b.yzw, c.yzw)), -dot(a.xzw, cross(b.xzw, c.xzw)),
        dot(a.xyw, cross(b.xyw, c.xyw)), -dot(a.xyz, cross(b.xyz, c.xyz)),
    );
}

fn inverse4(m: mat4x4f) -> mat4x4f {
    let rows = mat4x4f(cross4(m[1], m[2], m[3]), -cross4(m[0], m[2], m[3]), cross4(m[0], m[1], m[3]), -cross4(m[0], m[1], m[2]));
    return transpose(rows) * (1.0 / dot(rows[0], m[0]));
}
