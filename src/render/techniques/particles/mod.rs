//! Particles that bounce off the depth buffer and fade softly into it. `particles.enabled` turns them on. They give no
//! light, and lie over the finished picture.

use encase::ShaderSize;
use glam::Vec3;
use strum::VariantArray;
use wgpu::{TextureFormat, TextureUsages};

use crate::gpu::{Attachments, Commands, RasterPass, RasterState, Readback, Resource, decode, gpu_struct, uniform};
use crate::render::inputs::FrameInputs;
use crate::render::technique::Technique;
use crate::render::view::encoding::Encoding;
use crate::render::view::{Extent, View, ViewGroup};
use crate::settings::{Settings, Size};
use crate::trace::{Fate, Particle};

/// In frames.
const LIFETIME: u32 = 120;
/// Of the view `fallen`.
const A_ROW: u32 = 32;

pub const TECHNIQUE: Technique = Technique {
    views: &[
        View {
            name: "particles",
            label: "Particles",
            source: "techniques::particles::layer::particle_colour_at",
            covers: None,
            group: ViewGroup::Technique,
            applies: |s| s.particles_enabled,
            unit: "colour",
            space: "as on the screen",
            help: "The layer of particles that lies over the picture. A ring has fallen through a surface.",
            ..View::DATA
        },
        View {
            name: "fallen",
            label: "Fallen",
            source: "techniques::particles::layer::has_fallen_at",
            covers: Some("techniques::particles::layer::is_a_particle"),
            group: ViewGroup::Technique,
            applies: Settings::judges_particles,
            extent: Extent::Atlas(|inputs| Size::new(A_ROW, inputs.settings.particles_count.div_ceil(A_ROW))),
            encoding: Encoding::Ramp,
            unit: "1 if it has fallen through",
            space: "a texel for each particle",
            help: "The particles that have passed through a real surface, because the depth buffer does not hold it.",
            ..View::SHARE
        },
    ],
    declare: |declarations| {
        declarations
            .structure::<ParticleRecord>()
            .constant("PARTICLE_LIFETIME", format!("{LIFETIME}u"))
            .constant("PARTICLES_A_ROW", A_ROW);
    },
    warm_up: |settings| vec![Settings { particles_enabled: true, particles_count: 4, ..settings.clone() }],
    ..Technique::EMPTY
};

// Lengths follow the scene's first picture, and not the present one, so that moving the camera moves no particle.
uniform! {
    ParticlesUniform (inputs: &FrameInputs) {
        let (settings, scene) = (&inputs.settings, &inputs.scene.data);
        let (camera, focus) = (scene.opening.camera, scene.opening.focus);
        let scale = (camera.position.distance(focus) * camera.spread()) as f32;
        let source = scene.local_from_world(focus.lerp(camera.position, 0.1) + settings.particles_shift);
    } {
        source: Vec3 = source + 0.12 * scale * Vec3::Y,
        count: u32 = if settings.particles_enabled { settings.particles_count } else { 0 },
        frame_number: u32 = settings.particles_frame,
        /// These two are for one frame.
        speed: f32 = 0.011 * scale,
        gravity: f32 = 0.0006 * scale,
        /// For collisions.
        radius: f32 = 0.004 * scale,
        /// Half of a sprite's side.
        size: f32 = 0.007 * scale * settings.particles_size as f32,
        softness: f32 = if settings.particles_soft { 0.015 * settings.particles_size as f32 } else { 1e-6 } * scale,
        are_judged: u32 = settings.particles_marks.into(),
    }
}

gpu_struct! {
    /// [`Particle`] explains the fields.
    struct ParticleRecord as Particle {
        position: Vec3,
        age: u32,
        /// With its depth.
        screen: Vec3,
        bounces: u32,
        scene_depth: f32,
        /// Of the first surface that it has passed through. Visible if there is none.
        fate: u32,
    }
}

fn sprites(vertex: &'static str, fragment: &'static str) -> RasterState {
    let module = "techniques/particles/sprite_pass";
    RasterState { module, vertex, fragment: Some(fragment), is_translucent: true, ..Default::default() }
}

pub fn simulate_and_draw(commands: &mut Commands, inputs: &FrameInputs) {
    let count = inputs.settings.particles_count;
    commands.output_buffer("particles", ParticleRecord::SHADER_SIZE.get() * u64::from(count));
    let particles = commands.buffer("particles");
    commands.output("simulated", &particles);
    let kernel = commands.gpu.kernel("techniques/particles/simulation_pass", "simulate", &[]);
    commands.dispatch(&kernel, [count], &[("particles_out", particles.into())]);

    let (format, usage) = (TextureFormat::Rgba8Unorm, TextureUsages::RENDER_ATTACHMENT);
    let colours = &[commands.output_texture("particle_layer", inputs.size, format, usage)];
    let mut pass = RasterPass::begin(commands, Attachments { colours, ..Default::default() });
    pass.draw(sprites("place_sprite", "soft_sprite"), 6 * count, &[]);
}

/// Into a pass whose `own` resources hold the outside camera.
pub fn draw_outside(pass: &mut RasterPass, inputs: &FrameInputs, solid: RasterState, own: &[(&str, Resource)]) {
    if inputs.settings.particles_enabled {
        let state = RasterState { depth_test: solid.depth_test, ..sprites("place_outside", "outside_sprite") };
        pass.draw(state, 6 * inputs.settings.particles_count, own);
    }
}

/// They must be enabled.
pub fn read(commands: Commands) -> Readback<Vec<Particle>> {
    let particles = commands.buffer("particles");
    Readback::of_buffers(commands, &[&particles], |bytes| {
        let interpret = |ParticleRecord { position, age, screen, bounces, scene_depth, fate }| Particle {
            position,
            age,
            bounces,
            screen: screen.truncate(),
            depth: screen.z,
            scene_depth: (scene_depth > 0.0).then_some(scene_depth),
            fell_through: Some(Fate::VARIANTS[fate as usize]).filter(|&fate| fate != Fate::Visible),
        };
        decode::<Vec<ParticleRecord>>(bytes).into_iter().map(interpret).collect()
    })
}
