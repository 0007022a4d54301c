//! Work that a technique does before the picture's samples, in steps that are each short enough for the window.

use glam::Vec4;

use super::inputs::FrameInputs;
use crate::gpu::{Commands, Gpu, Resource, gpu_struct};
use crate::settings::{Key, Settings};

pub struct Precomputation {
    /// What the window says while it runs.
    pub label: &'static str,
    /// The setting that cancels it when it is reset.
    pub chosen_by: fn(&Settings) -> Key,
    /// How many steps there are. If only this number grows, the work goes on from where it is.
    pub steps: fn(&FrameInputs) -> u32,
    /// The cost of one step, in default rays.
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
