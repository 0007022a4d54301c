// What the passes know about the camera, the sun and the settings.
// src/render/uniforms.rs fills these in, field for field.
//
// Positions here are in world space, shifted by `scene_origin` so that the scene is near zero.

const PI = 3.14159265358979;
const INFINITELY_FAR = 1e30;

struct Camera {
    position: vec3f,
    focal_length: f32, // the depth at which a pixel is one unit wide
    right: vec3f,
    near: f32,
    up: vec3f,
    forward: vec3f,
    size: vec2f, // of the picture, in pixels
    scene_origin: vec3f,
    scene_min: vec3f, // a box around the scene, with a margin
    scene_max: vec3f,
    @align(16) pyramid: PyramidLayout,
}

struct PyramidLayout {
    beside: vec2i, // where level 1 starts in its texture
    along: vec2i, // the way that the further levels go from there
}

struct Sun {
    map_from_world: mat4x4f, // to the shadow map: x and y in texels, z from 0 to 1 away from the sun
    to_sun: vec3f,
    texel_width: f32,
    irradiance: vec3f,
    depth_span: f32, // the length that the map's 0 to 1 stands for
    resolution: f32,
    bias: f32,
    slope_bias: f32,
    normal_offset: f32, // in texels
    kernel: f32,
    spread: f32, // the tangent of the sun's angular radius
    casts_shadows: u32,
    backs_cast_shadows: u32,
    direction_length: f32, // as it was typed; a student's shader gets it so
}

struct Bounce {
    method: u32,
    sampling: u32,
    sequence: u32,
    bounces: u32,
    step_length: f32,
    step_limit: u32,
    least_thickness: f32,
    thickness_in_pixels: f32,
    tolerance: f32,
    background_depth: f32,
    refine: u32,
    edge_test: u32,
    near_test: u32,
    back_face_test: u32,
    lift: u32,
    miss: u32,
    light_scale: f32,
}

struct Shading {
    model: u32,
    overridden: u32, // a material's index, or EVERY_MATERIAL
    roughness: f32, // these three are below 0 where the material's own counts
    metalness: f32,
    coat: f32,
    glow: f32,
    movable: u32, // a material's index
    movable_shift: vec3f,
}

struct Ambient {
    strength: f32, // of the environment; 0 without one
    turns: f32,
    bands: u32,
    specular_fit: u32,
    occlusion: u32,
    occlusion_radius: f32,
    baked: u32,
    shadow_colour: vec3f,
    first_probe: vec3f,
    probe_spacing: vec3f,
    probe_counts: vec3i,
    lightmap_side: i32,
}

// What goes into the final picture.
struct Recipe {
    with_direct: u32,
    with_bounce: u32,
    with_diffuse_environment: u32,
    with_specular_environment: u32,
    shows_student: u32,
    fog: u32,
    fog_density: f32,
    fog_start: f32,
    fog_colour: vec3f,
    fog_end: f32,
}

// Faults that a lesson switches on, to show what each does.
struct Mistakes {
    no_pi: u32,
    no_pdf: u32,
    no_turn: u32,
}

// One buffer for all, since software Vulkan (Mesa 22) overruns a table in a shader with more than
// three. It also compiles a shader again, and leaks the old one, when a buffer's first word changes.
// So that word never does.
struct Frame {
    unchanging: vec4f,
    camera: Camera,
    sun: Sun,
    bounce: Bounce,
    @align(16) shading: Shading,
    ambient: Ambient,
    recipe: Recipe,
    @align(16) mistakes: Mistakes,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// A uniform cannot hold a bool, so switches arrive as 0 or 1.
fn is_on(setting: u32) -> bool {
    return setting != 0u;
}
