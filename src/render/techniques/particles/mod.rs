//! Particles that bounce off the depth buffer and fade softly into it. `particles.enabled` turns them on. They give no
//! light, and lie over the finished picture.

#[cfg(test)]
mod tests;

use strum::VariantArray;

use crate::gpu::{Attachments, RasterPass, RasterState};
use crate::render::core::gbuffer;
use crate::render::prelude::*;
use crate::trace::Fate;

/// A particle's life, in frames.
const LIFETIME: u32 = 120;
/// The particles in one row of the view `fallen`.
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
            .structure::<Particle>()
            .constant("PARTICLE_LIFETIME", format!("{LIFETIME}u"))
            .constant("PARTICLES_A_ROW", A_ROW);
    },
    warm_up: |settings| vec![Settings { particles_enabled: true, particles_count: 4, ..settings.clone() }],
    uniforms: &[FrameField::of::<ParticlesUniform>("particles")],
    cases: &[Case::new("Particles", "particles", Expected::Pairs(against_free_fall), 0.01)
        .with(&[(Key::ParticlesEnabled, "true")])],
    ..Technique::EMPTY
};

pub static PASS: Pass = Pass::new(
    "particles",
    Work::Timed(simulate_and_draw),
    &[Input::Output(&gbuffer::PASS), Input::Settings(Group::Particles), Input::RayTracer],
)
.when(|inputs| inputs.settings.particles_enabled);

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
        /// This and the next are for one frame.
        speed: f32 = 0.011 * scale,
        gravity: f32 = 0.0006 * scale,
        /// The radius that collides.
        radius: f32 = 0.004 * scale,
        /// Half of a sprite's side.
        size: f32 = 0.007 * scale * settings.particles_size as f32,
        softness: f32 = if settings.particles_soft { 0.015 * settings.particles_size as f32 } else { 1e-6 } * scale,
        are_judged: u32 = settings.particles_marks.into(),
    }
}

gpu_struct! {
    /// One particle at the present frame.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Particle {
        /// Measured from the scene's origin.
        pub position: Vec3,
        /// The frames since its birth.
        pub age: u32,
        /// The particle's place in the picture, and its depth.
        pub screen: Vec3,
        pub bounces: u32,
        /// What the depth buffer holds there. It is 0 off screen and over the background.
        pub scene_depth: f32,
        fate: u32,
    }
}

impl Particle {
    /// Why the depth buffer lacked the first surface that it passed through, if it has passed through one.
    pub fn fell_through(&self) -> Option<Fate> {
        Some(Fate::VARIANTS[self.fate as usize]).filter(|&fate| fate != Fate::Visible)
    }
}

fn sprites(vertex: &'static str, fragment: &'static str) -> RasterState {
    let module = "techniques/particles/sprite_pass";
    RasterState { module, vertex, fragment: Some(fragment), is_translucent: true, ..Default::default() }
}

fn simulate_and_draw(commands: &mut Commands, inputs: &FrameInputs) {
    let count = inputs.settings.particles_count;
    commands.output_buffer("particles", Particle::SHADER_SIZE.get() * u64::from(count));
    let particles = commands.buffer("particles");
    commands.output("simulated", &particles);
    let kernel = commands.gpu.kernel("techniques/particles/simulation_pass", "simulate", &[]);
    commands.dispatch(&kernel, [count], &[("particles_out", particles.into())]);

    let (format, usage) = (TextureFormat::Rgba8Unorm, TextureUsages::RENDER_ATTACHMENT);
    let colours = &[commands.output_texture("particle_layer", inputs.size, format, usage)];
    let mut pass = RasterPass::begin(commands, Attachments { colours, ..Default::default() });
    pass.draw(sprites("place_sprite", "soft_sprite"), 6 * count, &[]);
}

/// Draws into a pass whose `own` resources hold the outside camera.
pub fn draw_outside(pass: &mut RasterPass, inputs: &FrameInputs, solid: RasterState, own: &[(&str, Resource)]) {
    if inputs.settings.particles_enabled {
        let state = RasterState { depth_test: solid.depth_test, ..sprites("place_outside", "outside_sprite") };
        pass.draw(state, 6 * inputs.settings.particles_count, own);
    }
}

/// Reads all the particles, whatever the pixel. None unless they are switched on.
pub fn probe(commands: Commands, _: &FrameInputs, _: Pixel) -> Option<Readback<Vec<Particle>>> {
    commands.find("particles")?;
    let particles = commands.buffer("particles");
    Some(Readback::of_buffers(commands, &[&particles], decode))
}

/// On the doctor's stage, a particle is where free fall puts it until it reaches the floor, and has bounced after that.
fn against_free_fall(commands: Commands, inputs: &FrameInputs) -> Readback<Vec<[f32; 2]>> {
    let (ParticlesUniform { source, speed, gravity, .. }, particles) = (inputs.into(), commands.buffer("particles"));
    let pair = move |Particle { position, age, bounces, .. }| {
        let height = source.y + speed * age as f32 - 0.5 * gravity * (age * (age + 1)) as f32;
        let is_over_the_floor = position.x.abs() < 1.8 && position.z.abs() < 0.8;
        match height {
            0.1.. if bounces == 0 => Some([position.y, height]),
            ..0.0 if is_over_the_floor => Some([f32::from(bounces > 0 && position.y > 0.0), 1.0]),
            _ => None,
        }
    };
    Readback::of_buffers(commands, &[&particles], move |bytes| {
        decode::<Vec<_>>(bytes).into_iter().filter_map(pair).collect()
    })
}
