//! Settings as the shaders get them (`shaders/lib/frame.wgsl`), with automatic lengths worked out.

use encase::ShaderType;
use glam::{IVec2, Mat4, Vec2, Vec3, Vec4, vec2};

use super::lighting_uniforms::{AmbientUniform, RecipeUniform, ShadingUniform};
use super::passes::pyramid;
use super::{Shot, SunBox};
use crate::gpu::{Gpu, Resource};
use crate::scene::{Camera, Lens};
use crate::settings::{Length, MarchMethod};

/// The shader's INFINITELY_FAR.
pub const INFINITELY_FAR: f64 = 1e30;

/// The automatic thickness of the marches that visit every pixel; `docs/accuracy.md` has the figures.
const THICKNESS_IN_PIXELS: f32 = 0.5;
/// `linear` reads the depth buffer without the pyramid's allowance for slanted surfaces.
const LINEAR_THICKNESS_IN_PIXELS: f32 = 4.0;

#[derive(ShaderType)]
struct FrameUniform {
    unchanging: Vec4,
    camera: CameraUniform,
    sun: SunUniform,
    bounce: BounceUniform,
    shading: ShadingUniform,
    ambient: AmbientUniform,
    recipe: RecipeUniform,
    #[shader(align(16))]
    mistakes: MistakesUniform,
}

pub fn bind(gpu: &Gpu, shot: &Shot) -> Vec<(&'static str, Resource)> {
    let frame = FrameUniform {
        unchanging: Vec4::ZERO,
        camera: CameraUniform::new(shot),
        sun: SunUniform::new(shot),
        bounce: BounceUniform::new(shot),
        shading: ShadingUniform::new(shot),
        ambient: AmbientUniform::new(shot),
        recipe: RecipeUniform::new(shot),
        mistakes: MistakesUniform::new(shot),
    };
    vec![("frame", Resource::Buffer(gpu.uniform(&frame)))]
}

impl Shot {
    /// What a length setting stands for while it is on auto, in scene units. Thickness may be
    /// more where pixels are wide.
    pub fn automatic_length(&self, key: &str) -> Option<f64> {
        match key {
            "camera.near" => Some(self.automatic_near()),
            "march.step" => Some(self.automatic_step()),
            "march.thickness" if self.settings.march_method == MarchMethod::Linear => Some(self.step_length()),
            "shadow.bias" => Some(self.automatic_bias()),
            "occlusion.radius" => Some(self.automatic_occlusion_radius()),
            "fog.density" => Some(self.automatic_fog_density()),
            "fog.end" => Some(self.automatic_fog_end()),
            _ => None,
        }
    }

    fn brightest_light(&self) -> f64 {
        let sky = self.environment().map_or(0.0, |map| f64::from(map.mean) * self.settings.environment_strength);
        let emission = f64::from(self.settings.is_shiny())
            * (self.settings.shading_glow + f64::from(self.scene.brightest_emission));
        (self.settings.light_radiance.max_element() + sky + emission).max(1e-12)
    }

    fn automatic_near(&self) -> f64 {
        (1e-3 * self.scene.data.size()).min(0.05 * Camera::of(&self.settings).distance()).max(1e-12)
    }

    fn automatic_bias(&self) -> f64 {
        (0.5 * SunBox::of(self).texel_width).into()
    }

    /// The tangent of the sun's angular radius.
    pub(super) fn sun_spread(&self) -> f32 {
        (self.settings.light_angle.to_radians() / 2.0).tan() as f32
    }

    fn automatic_step(&self) -> f64 {
        self.scene.data.size() / 200.0
    }

    fn step_length(&self) -> f64 {
        self.settings.march_step.or(self.automatic_step())
    }
}

#[derive(ShaderType)]
pub struct CameraUniform {
    position: Vec3,
    focal_length: f32,
    right: Vec3,
    near: f32,
    up: Vec3,
    forward: Vec3,
    size: Vec2,
    scene_origin: Vec3,
    scene_min: Vec3,
    scene_max: Vec3,
    #[shader(align(16))]
    pyramid_beside: IVec2,
    pyramid_along: IVec2,
}

impl CameraUniform {
    pub fn new(shot: &Shot) -> Self {
        let camera = Camera::of(&shot.settings);
        let (lens, extent, pyramid) = (camera.lens(), shot.scene.data.extent(), pyramid::Layout::of(shot.size));
        // The depth buffer's stairs, and lifted rays, stand a little outside the triangles.
        let margin = 0.05 * extent.diagonal();
        Self {
            position: shot.scene.data.local_from_world(camera.position),
            focal_length: camera.focal_length(shot.size) as f32,
            right: lens.right.as_vec3(),
            near: shot.settings.camera_near.or(shot.automatic_near()) as f32,
            up: lens.up.as_vec3(),
            forward: lens.forward.as_vec3(),
            size: vec2(shot.size.width as f32, shot.size.height as f32),
            scene_origin: shot.scene.data.origin.as_vec3(),
            scene_min: extent.min - margin,
            scene_max: extent.max + margin,
            pyramid_beside: pyramid.beside,
            pyramid_along: pyramid.along,
        }
    }
}

#[derive(ShaderType)]
struct SunUniform {
    map_from_world: Mat4,
    to_sun: Vec3,
    texel_width: f32,
    irradiance: Vec3,
    depth_span: f32,
    resolution: f32,
    bias: f32,
    slope_bias: f32,
    normal_offset: f32,
    kernel: f32,
    spread: f32,
    casts_shadows: u32,
    backs_cast_shadows: u32,
    direction_length: f32,
}

impl SunUniform {
    fn new(shot: &Shot) -> Self {
        let (settings, SunBox { map_from_world, texel_width, depth_span }) = (&shot.settings, SunBox::of(shot));
        let bias = |amount: f64| if settings.shadow_second_depth { 0.0 } else { amount as f32 };
        Self {
            map_from_world,
            to_sun: -Lens::along(settings.light_direction).forward.as_vec3(),
            texel_width,
            irradiance: settings.light_radiance.as_vec3(),
            depth_span,
            resolution: settings.shadow_resolution as f32,
            bias: bias(settings.shadow_bias.or(shot.automatic_bias())),
            slope_bias: bias(settings.shadow_slope_bias),
            normal_offset: bias(settings.shadow_normal_offset),
            kernel: settings.shadow_kernel as f32,
            spread: shot.sun_spread(),
            casts_shadows: settings.passes_shadow.into(),
            backs_cast_shadows: settings.shadow_two_sided.into(),
            direction_length: settings.light_direction.length() as f32,
        }
    }
}

#[derive(ShaderType)]
struct BounceUniform {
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

impl BounceUniform {
    fn new(shot: &Shot) -> Self {
        let settings = &shot.settings;
        let is_linear = settings.march_method == MarchMethod::Linear;
        let (least_thickness, thickness_in_pixels) = match settings.march_thickness {
            _ if !settings.march_thickness_test => (INFINITELY_FAR, 0.0),
            Length::Units(thickness) => (thickness, 0.0),
            Length::Auto if is_linear => (shot.step_length(), LINEAR_THICKNESS_IN_PIXELS),
            Length::Auto => (0.0, THICKNESS_IN_PIXELS),
        };
        Self {
            method: shot.student().map_or(settings.march_method, |_| MarchMethod::Linear) as u32,
            sampling: settings.indirect_sampling as u32,
            sequence: settings.indirect_sequence as u32,
            bounces: shot.bounces(),
            step_length: shot.step_length() as f32,
            step_limit: settings.march_steps,
            least_thickness: least_thickness as f32,
            thickness_in_pixels,
            tolerance: settings.march_tolerance as f32,
            background_depth: settings.march_background.or(INFINITELY_FAR) as f32,
            refine: settings.march_refine.into(),
            edge_test: settings.march_edge_test.into(),
            near_test: settings.march_near_test.into(),
            back_face_test: settings.march_back_face_test.into(),
            lift: (settings.march_lift || !is_linear).into(),
            miss: settings.indirect_miss as u32,

            light_scale: (64.0 / shot.brightest_light()) as f32,
        }
    }
}

#[derive(ShaderType)]
struct MistakesUniform {
    no_pi: u32,
    no_pdf: u32,
    no_turn: u32,
}

impl MistakesUniform {
    fn new(Shot { settings, .. }: &Shot) -> Self {
        Self {
            no_pi: settings.mistakes_no_pi.into(),
            no_pdf: settings.mistakes_no_pdf.into(),
            no_turn: settings.mistakes_no_turn.into(),
        }
    }
}
