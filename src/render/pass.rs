//! A pass: one step of the frame, with all that it reads. It runs again when any of that has changed.

use super::inputs::FrameInputs;
use super::needs::Needs;
use super::precomputation::Precomputation;
use crate::gpu::Commands;
use crate::settings::{Group, Key};

/// Each pass is a `static`, which is told from the others by its address.
pub struct Pass {
    /// The name under which it is timed.
    pub name: &'static str,
    pub work: Work,
    /// Another scene makes every pass stale, so the scene is not listed.
    pub reads: &'static [Input],
    /// A pass that is not chosen holds no memory.
    pub is_chosen: fn(&FrameInputs) -> bool,
    /// The views that show its result have these needs. It runs only for them, unless the final picture is one.
    pub needs: Needs,
}

pub type Record = fn(&mut Commands, &FrameInputs);

pub enum Work {
    Timed(Record),
    Untimed(Record),
    /// The pass starts empty, and the engine runs its steps.
    Steps(Precomputation),
    /// The pass starts empty, and `gathering.rs` fills it in once there are samples.
    Deferred,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Setting(Key),
    Settings(Group),
    /// What an earlier pass has output, and so all that that pass reads.
    Output(&'static Pass),
    All(&'static [Input]),
    /// What the chosen [`super::estimator::Estimator`] reads.
    Estimator,
    PictureSize,
    /// The environment map, the bake and a student's shader.
    Assets,
    /// Whether the scene's BVH is ready.
    RayTracer,
    /// The frusta of the sun's shadow maps, which may follow the camera.
    Cascades,
    /// The part of the scene that grids cover, which may follow the camera.
    Volume,
    ChosenLamp,
    /// Which lamps have a shadow map, which may follow the camera.
    LampShadows,
    /// Which of the sky's terms real rays find.
    TracedSky,
}

use Input::{All, Setting, Settings};

/// Where the surfaces are.
pub const GEOMETRY: Input = All(&[Settings(Group::Objects), Settings(Group::Movable)]);
/// What a ray through the triangles can meet, within the part of the scene that grids cover.
pub const TRACED_VOLUME: Input = All(&[GEOMETRY, Setting(Key::ShadowTwoSided), Input::Volume]);
/// The lamps that give light. A student's shader puts them all out.
pub const LAMPS: Input = All(&[Setting(Key::LampsStrength), Setting(Key::LampsList), Setting(Key::Shader)]);
/// How surfaces reflect light.
pub const BRDF: Input = All(&[Settings(Group::Shading), Setting(Key::Shader), Setting(Key::MistakesNoPi)]);
/// The direct light on any surface, whether or not the camera sees it.
pub const LIGHTING: Input =
    All(&[Settings(Group::Light), LAMPS, BRDF, Setting(Key::ShadowDome), Setting(Key::PassesShadow)]);
pub const ENVIRONMENT: Input = All(&[Settings(Group::Environment), Input::Assets]);

impl Pass {
    pub const fn new(name: &'static str, work: Work, reads: &'static [Input]) -> Self {
        Self { name, work, reads, is_chosen: |_| true, needs: Needs::empty() }
    }

    pub const fn when(self, is_chosen: fn(&FrameInputs) -> bool) -> Self {
        Self { is_chosen, ..self }
    }

    pub const fn shown_by(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    pub fn precomputation(&self) -> Option<&Precomputation> {
        if let Work::Steps(precomputation) = &self.work { Some(precomputation) } else { None }
    }

    pub fn feeds_the_picture(&self) -> bool {
        !self.needs.exceeds_the_picture()
    }
}

impl PartialEq for Pass {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
