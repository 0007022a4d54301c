// What the passes know about the camera, the sun and the settings. `Frame` and its parts, such as
// `frame.camera` and `frame.sun`, are declared field by field in src/render/uniforms.rs.
//
// Positions are in world space, shifted by `scene_origin` so that the scene is near zero.

const PI = 3.14159265358979;

@group(0) @binding(0) var<uniform> frame: Frame;

// A uniform cannot hold a bool, so switches arrive as 0 or 1.
fn is_on(setting: u32) -> bool {
    return setting != 0u;
}
