//! Materials, the environment, baked light and fog, as the shaders get them (`shaders/lib/frame.wgsl`).

use encase::ShaderType;
use glam::{IVec3, Vec3};

use super::Shot;
use crate::settings::{Baked, Miss, Occlusion};

const NO_MATERIAL: u32 = u32::MAX;

impl Shot {
    pub(super) fn automatic_occlusion_radius(&self) -> f64 {
        self.scene.data.size() / 12.0
    }

    pub(super) fn automatic_fog_density(&self) -> f64 {
        self.scene.data.size().recip()
    }

    pub(super) fn automatic_fog_end(&self) -> f64 {
        1.5 * self.scene.data.size()
    }

    /// Whether the rays can do without the code for materials and for the environment.
    pub(super) fn has_plain_rays(&self) -> bool {
        !self.settings.is_shiny() && self.settings.indirect_miss == Miss::Black
    }
}

#[derive(ShaderType)]
pub struct ShadingUniform {
    model: u32,
    overridden: u32,
    roughness: f32,
    metalness: f32,
    coat: f32,
    glow: f32,
    movable: u32,
    movable_shift: Vec3,
}

impl ShadingUniform {
    pub fn new(Shot { settings, .. }: &Shot) -> Self {
        let or_own = |value: Option<f64>| value.unwrap_or(-1.0) as f32;
        Self {
            model: settings.model() as u32,
            overridden: settings.shading_material.unwrap_or(NO_MATERIAL),
            roughness: or_own(settings.shading_roughness),
            metalness: or_own(settings.shading_metalness),
            coat: or_own(settings.shading_clear_coat),
            glow: settings.shading_glow as f32,
            movable: settings.movable_material.unwrap_or(NO_MATERIAL),
            movable_shift: settings.movable_material.map_or(Vec3::ZERO, |_| settings.movable_shift.as_vec3()),
        }
    }
}

#[derive(ShaderType)]
pub struct AmbientUniform {
    strength: f32,
    turns: f32,
    bands: u32,
    specular_fit: u32,
    occlusion: u32,
    occlusion_radius: f32,
    baked: u32,
    shadow_colour: Vec3,
    first_probe: Vec3,
    probe_spacing: Vec3,
    probe_counts: IVec3,
    lightmap_side: i32,
}

impl AmbientUniform {
    pub fn new(shot: &Shot) -> Self {
        let (settings, bake) = (&shot.settings, shot.bake());
        Self {
            strength: shot.environment().map_or(0.0, |map| map.scale * settings.environment_strength as f32),
            turns: settings.environment_rotation as f32 / 360.0,
            bands: settings.environment_bands,
            specular_fit: settings.environment_specular as u32,
            occlusion: settings.occlusion_method as u32,
            occlusion_radius: settings.occlusion_radius.or(shot.automatic_occlusion_radius()) as f32,
            baked: bake.map_or(Baked::Off, |_| settings.baked_mode) as u32,
            shadow_colour: settings.baked_shadow_color.as_vec3(),
            first_probe: bake.map_or(Vec3::ZERO, |bake| bake.first_probe),
            probe_spacing: bake.map_or(Vec3::ONE, |bake| bake.probe_spacing),
            probe_counts: bake.map_or(IVec3::ONE, |bake| bake.probe_counts),
            lightmap_side: bake.map_or(1, |bake| bake.side as i32),
        }
    }
}

#[derive(ShaderType)]
pub struct RecipeUniform {
    with_direct: u32,
    with_bounce: u32,
    with_diffuse_environment: u32,
    with_specular_environment: u32,
    shows_student: u32,
    fog: u32,
    fog_density: f32,
    fog_start: f32,
    fog_colour: Vec3,
    fog_end: f32,
}

impl RecipeUniform {
    /// No light is counted twice.
    pub fn new(shot: &Shot) -> Self {
        let settings = &shot.settings;
        let with_bounce = shot.bake().is_none() && settings.occlusion_method != Occlusion::Ssdo;
        let rays_bring_the_sky = with_bounce
            && settings.passes_indirect
            && settings.indirect_miss == Miss::Environment
            && !settings.has_shader();
        Self {
            with_direct: settings.passes_direct.into(),
            with_bounce: with_bounce.into(),
            with_diffuse_environment: (!rays_bring_the_sky).into(),
            with_specular_environment: (!rays_bring_the_sky || !settings.is_glossy()).into(),
            shows_student: shot.student().is_some().into(),
            fog: settings.fog_mode as u32,
            fog_density: settings.fog_density.unwrap_or(shot.automatic_fog_density()) as f32,
            fog_start: settings.fog_start as f32,
            fog_colour: settings.fog_color.as_vec3(),
            fog_end: settings.fog_end.or(shot.automatic_fog_end()) as f32,
        }
    }
}
