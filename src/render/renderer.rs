//! Runs passes, and keeps what each has left for the others.

use std::cell::RefCell;
use std::collections::HashMap;

use super::inputs::FrameInputs;
use super::uniforms::Frame;
use crate::gpu::{Commands, Gpu, PassTimes, Resources, Stopwatch};

pub struct Renderer {
    gpu: Gpu,
    inputs: FrameInputs,
    frame: wgpu::Buffer,
    /// By the pass's name, the latest first. Where two passes output one name, the later one's is bound.
    outputs: Vec<(&'static str, Resources)>,
    /// How many rays a pixel had when the denoiser ran. None while its result is stale.
    pub(super) rays_filtered: Option<u32>,
    /// The same for the ray tracer's bounce, while `denoised-truth` has an output.
    pub(super) true_rays_filtered: u32,
    /// How many points of each area lamp its shadow has been gathered from.
    pub(super) soft_shadow_points: u32,
    /// How many steps each precomputation has done.
    pub(super) precomputed: HashMap<&'static str, u32>,
    stopwatch: RefCell<Stopwatch>,
}

impl Renderer {
    pub(super) fn with_nothing_drawn(gpu: &Gpu, inputs: FrameInputs) -> Self {
        let (frame, outputs, stopwatch) = (gpu.uniform(&Frame::new(&inputs)), Vec::new(), RefCell::default());
        Self {
            gpu: gpu.clone(),
            inputs,
            frame,
            outputs,
            rays_filtered: None,
            true_rays_filtered: 0,
            soft_shadow_points: 0,
            precomputed: HashMap::new(),
            stopwatch,
        }
    }

    pub(super) fn set_inputs(&mut self, inputs: FrameInputs) {
        (self.frame, self.inputs) = (self.gpu.uniform(&Frame::new(&inputs)), inputs);
    }

    pub fn inputs(&self) -> &FrameInputs {
        &self.inputs
    }

    pub fn soft_shadow_points(&self) -> u32 {
        self.soft_shadow_points
    }

    pub fn rays_filtered(&self) -> Option<u32> {
        self.rays_filtered
    }

    pub fn true_rays_filtered(&self) -> Option<u32> {
        self.has_run("denoised-truth").then_some(self.true_rays_filtered)
    }

    /// Those of the bounce are for one frame's rays.
    pub fn pass_times(&self) -> PassTimes {
        self.stopwatch.borrow_mut().latest().clone()
    }

    /// Of all that these passes have left.
    pub fn bytes_of(&self, passes: &[&str]) -> u64 {
        let theirs = self.outputs.iter().filter(|(pass, _)| passes.contains(pass));
        theirs.flat_map(|(_, outputs)| outputs).map(|(_, resource)| resource.bytes()).sum()
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// With all that the passes so far have made, for a shader to bind by name.
    pub fn commands(&self) -> Commands<'_> {
        self.commands_with(&self.frame, None)
    }

    /// For work that stands apart from the picture: under other inputs, and without what one pass has left.
    pub(super) fn commands_apart(&self, inputs: &FrameInputs, hidden_pass: &str) -> Commands<'_> {
        self.commands_with(&self.gpu.uniform(&Frame::new(inputs)), Some(hidden_pass))
    }

    fn commands_with(&self, frame: &wgpu::Buffer, hidden_pass: Option<&str>) -> Commands<'_> {
        let FrameInputs { assets, settings, tracing, .. } = &self.inputs;
        let shown = self.outputs.iter().filter(|(pass, _)| Some(*pass) != hidden_pass);
        let loaded = assets.chosen(settings).map(|asset| asset.resources()).chain([tracing.resources()]);
        let shared = shown.map(|(_, outputs)| &outputs[..]).chain(loaded).flatten().cloned();
        Commands::new(&self.gpu, shared.chain([("frame", frame.into())]).collect())
    }

    /// Submits work that writes only to what is there already.
    pub(super) fn submit(&self, work: impl FnOnce(&mut Commands, &FrameInputs)) -> Resources {
        let mut commands = self.commands();
        work(&mut commands, &self.inputs);
        let outputs = std::mem::take(&mut commands.outputs);
        self.stopwatch.borrow_mut().submit(commands);
        outputs
    }

    /// Submits a pass, whose outputs take the place of those of its last run.
    pub(super) fn run_untimed(&mut self, name: &'static str, pass: impl FnOnce(&mut Commands, &FrameInputs)) {
        let outputs = self.submit(pass);
        self.discard(name);
        self.outputs.insert(0, (name, outputs));
    }

    pub(super) fn run(&mut self, name: &'static str, pass: impl FnOnce(&mut Commands, &FrameInputs)) {
        self.run_untimed(name, |commands, inputs| commands.timed(name, 1.0, |commands| pass(commands, inputs)));
    }

    /// A pass that is not chosen holds no memory.
    pub(super) fn run_if(
        &mut self,
        is_chosen: bool,
        name: &'static str,
        pass: impl FnOnce(&mut Commands, &FrameInputs),
    ) {
        if is_chosen { self.run(name, pass) } else { self.discard(name) }
    }

    pub(super) fn has_run(&self, name: &str) -> bool {
        self.outputs.iter().any(|(pass, _)| *pass == name)
    }

    pub(super) fn discard(&mut self, name: &str) {
        self.outputs.retain(|(pass, _)| *pass != name);
    }

    /// Precomputations stay too.
    pub(super) fn discard_all_but(&mut self, names: &[&str]) {
        self.outputs.retain(|(pass, _)| names.contains(pass) || self.precomputed.contains_key(pass));
    }
}
