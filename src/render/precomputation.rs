//! Work that a technique does before the picture's samples, in steps that are each short enough for the window. Its
//! result is kept until one of its own inputs changes.

use glam::Vec4;

use super::catalogue::PRECOMPUTATIONS;
use super::inputs::FrameInputs;
use super::needs::Needs;
use super::renderer::Renderer;
use crate::gpu::{Commands, Gpu, Resource, gpu_struct};
use crate::settings::{Settings, Stage};

/// The prefixes of the settings that decide where the surfaces are, and of those that decide their direct light too.
pub const GEOMETRY: &[&str] = &["objects.", "movable.", "shadow.two_sided"];
pub const LIGHTING: &[&str] =
    &["light.", "lamps.strength", "lamps.list", "shadow.dome", "passes.shadow", "shading.", "mistakes.no_pi"];

pub struct Precomputation {
    /// Of its pass.
    pub name: &'static str,
    /// What the window says meanwhile.
    pub label: &'static str,
    /// The setting that chose it.
    pub chosen_by: fn(&Settings) -> &'static str,
    pub is_chosen: fn(&Settings) -> bool,
    /// It runs only while a view has these needs. With none but the picture's own, the picture waits for it.
    pub needs: Needs,
    /// The prefixes of the settings that it reads.
    pub reads: &'static [&'static [&'static str]],
    pub steps: fn(&FrameInputs) -> u32,
    /// Of one step, in default rays.
    pub step_cost: fn(&FrameInputs) -> u64,
    /// A step's outputs, if it has any, take the place of those of the steps before.
    pub step: fn(&mut Commands, &FrameInputs, u32),
}

gpu_struct! {
    pub struct PrecomputationStep {
        unchanging: Vec4,
        step: u32,
    }
}

pub fn bind_step(gpu: &Gpu, step: u32) -> (&'static str, Resource) {
    ("precomputation", gpu.uniform(&PrecomputationStep { unchanging: Vec4::ZERO, step }).into())
}

impl Precomputation {
    pub fn feeds_the_picture(&self) -> bool {
        !self.needs.exceeds_the_picture()
    }

    /// The first stage that reads it.
    pub fn feeds(&self) -> Stage {
        if self.needs.is_empty() { Stage::GBuffer } else { Stage::Bounce }
    }

    fn is_stale(&self, old: &FrameInputs, new: &FrameInputs, stale: Stage) -> bool {
        let is_read = |key: &str| self.reads.iter().copied().flatten().any(|prefix| key.starts_with(prefix));
        stale == Stage::Scene
            || (stale >= Stage::Bounce && !self.feeds_the_picture())
            || !(self.is_chosen)(&new.settings)
            || old.volume() != new.volume()
            || old.settings.differences(&new.settings).any(|spec| is_read(spec.key))
    }
}

impl Renderer {
    pub fn steps_done(&self, work: &Precomputation) -> u32 {
        self.precomputed.get(work.name).copied().unwrap_or(0)
    }

    /// The first that these needs call for and that has steps left.
    pub fn next_precomputation(&self, needs: Needs) -> Option<&'static Precomputation> {
        let inputs = self.inputs();
        let is_due = |work: &&Precomputation| {
            needs.contains(work.needs)
                && (work.is_chosen)(&inputs.settings)
                && self.steps_done(work) < (work.steps)(inputs)
        };
        PRECOMPUTATIONS.iter().find(is_due).filter(|_| inputs.tracing.is_ready())
    }

    pub fn precompute(&mut self, work: &Precomputation) {
        let step = self.steps_done(work);
        let outputs = self.submit(|commands, inputs| (work.step)(commands, inputs, step));
        if !outputs.is_empty() {
            self.run_untimed(work.name, |commands, _| commands.outputs = outputs);
        }
        self.precomputed.insert(work.name, step + 1);
    }

    /// Before moving on to these inputs. One that is only to have more steps goes on from where it is.
    pub(super) fn forget_stale_precomputations(&mut self, new: &FrameInputs, stale: Stage) {
        for work in PRECOMPUTATIONS {
            let done = self.steps_done(work);
            if done > 0 && (work.is_stale(self.inputs(), new, stale) || done > (work.steps)(new)) {
                self.precomputed.remove(work.name);
                self.discard(work.name);
            }
        }
    }
}
