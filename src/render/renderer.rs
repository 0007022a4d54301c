//! Runs the recipe's stale passes, and keeps what each has output.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering};

use super::bounce::accumulation::Accumulation;
use super::frame::RECIPE;
use super::inputs::FrameInputs;
use super::needs::Needs;
use super::pass::{Pass, Work};
use super::staleness::Change;
use super::{catalogue, techniques};
use crate::gpu::{Commands, Gpu, PassTimes, Resources, Stopwatch};

/// Orders all changes, in all renderers, so that an answer can say which state it belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision(u64);

impl Revision {
    pub(super) fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(1);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Default)]
pub struct PassState {
    pub is_active: bool,
    pub(super) outputs: Resources,
    /// The rays, the steps or the points that have been added since the pass last started.
    pub accumulation: Accumulation,
    /// When it last changed in a way that makes the passes that read it stale.
    pub version: Revision,
    /// When it last changed at all, as by one more ray.
    pub revision: Revision,
}

pub struct Renderer {
    gpu: Gpu,
    inputs: FrameInputs,
    inputs_revision: Revision,
    needs: Needs,
    frame: wgpu::Buffer,
    /// One for each pass of the recipe.
    passes: Vec<PassState>,
    stopwatch: RefCell<Stopwatch>,
}

fn index_of(pass: &Pass) -> usize {
    RECIPE.iter().position(|known| *known == pass).unwrap_or_else(|| panic!("`{}` is not in the recipe", pass.name))
}

impl Renderer {
    pub fn new(gpu: &Gpu, inputs: FrameInputs) -> Self {
        let mut renderer = Self {
            gpu: gpu.clone(),
            frame: catalogue::frame_uniform(gpu, &inputs),
            inputs,
            inputs_revision: Revision::next(),
            needs: Needs::RAYS,
            passes: RECIPE.iter().map(|_| PassState::default()).collect(),
            stopwatch: RefCell::default(),
        };
        renderer.run_stale_passes(&Change::default());
        renderer
    }

    /// Moves on to inputs that differ from the present ones by `change`.
    pub fn update(&mut self, inputs: FrameInputs, change: &Change) {
        self.frame = catalogue::frame_uniform(&self.gpu, &inputs);
        self.inputs = inputs;
        self.inputs_revision = Revision::next();
        self.run_stale_passes(change);
    }

    /// Starts and frees the passes that only some views show.
    pub fn set_needs(&mut self, needs: Needs) {
        if std::mem::replace(&mut self.needs, needs) != needs {
            self.run_stale_passes(&Change::default());
        }
    }

    /// Runs the chosen passes again from their start, and so all that read them.
    pub fn restart(&mut self, is_restarted: impl Fn(&Pass) -> bool) {
        let mut change = Change::default();
        change.restarted.extend(RECIPE.iter().filter(|pass| is_restarted(pass)));
        self.run_stale_passes(&change);
    }

    /// Makes the passes that read this one take in what has been added to it.
    pub fn publish(&mut self, pass: &Pass) {
        let state = self.state_mut(pass);
        state.version = Revision::next();
        state.revision = state.version;
        self.run_stale_passes(&Change::default());
    }

    fn run_stale_passes(&mut self, change: &Change) {
        for (index, pass) in RECIPE.iter().enumerate() {
            // A precomputation is costly, so it is kept even while no view needs it.
            let is_needed =
                pass.feeds_the_picture() || pass.precomputation().is_some() || self.needs.contains(pass.needs);
            let is_active = is_needed && (pass.is_chosen)(&self.inputs);
            if is_active != self.passes[index].is_active || (is_active && self.is_stale(pass, change)) {
                let outputs = if is_active { self.run(pass) } else { Resources::new() };
                let version = Revision::next();
                self.passes[index] =
                    PassState { is_active, outputs, version, revision: version, ..PassState::default() };
            }
        }
    }

    fn is_stale(&self, pass: &Pass, change: &Change) -> bool {
        let (state, estimator) = (self.state(pass), techniques::estimator(&self.inputs.settings));
        change.restarted.contains(&pass)
            || change.touches(pass.reads, estimator.reads, &|earlier| self.state(earlier).version > state.version)
            || pass.precomputation().is_some_and(|work| state.accumulation.count > (work.steps)(&self.inputs))
    }

    /// The pass sees its own last outputs too, so that it can use their memory again.
    pub(super) fn run(&self, pass: &Pass) -> Resources {
        let mut commands = self.commands_from(&self.frame, &|index| index <= index_of(pass));
        match pass.work {
            Work::Timed(record) => commands.timed(pass.name, 1.0, |commands| record(commands, &self.inputs)),
            Work::Untimed(record) => record(&mut commands, &self.inputs),
            Work::Steps(_) | Work::Deferred => return Resources::new(),
        }
        self.finish(commands)
    }

    /// Submits work that may use the outputs of every pass, and gives its own.
    pub(super) fn submit(&self, work: impl FnOnce(&mut Commands, &FrameInputs)) -> Resources {
        let mut commands = self.commands();
        work(&mut commands, &self.inputs);
        self.finish(commands)
    }

    fn finish(&self, mut commands: Commands) -> Resources {
        let outputs = std::mem::take(&mut commands.outputs);
        self.stopwatch.borrow_mut().submit(commands);
        outputs
    }

    /// Commands in which a shader can bind the outputs of every pass, by name.
    pub fn commands(&self) -> Commands<'_> {
        self.commands_from(&self.frame, &|_| true)
    }

    /// Commands for work that stands apart from the picture: under other inputs, and without the outputs of some passes.
    pub fn commands_apart(&self, inputs: &FrameInputs, hidden: &[&Pass]) -> Commands<'_> {
        self.commands_from(&catalogue::frame_uniform(&self.gpu, inputs), &|index| !hidden.contains(&RECIPE[index]))
    }

    /// Where two passes output one name, the later one's is bound.
    fn commands_from(&self, frame: &wgpu::Buffer, is_visible: &dyn Fn(usize) -> bool) -> Commands<'_> {
        let FrameInputs { assets, settings, tracing, .. } = &self.inputs;
        let visible = self.passes.iter().enumerate().rev().filter(|(index, _)| is_visible(*index));
        let loaded = assets.chosen(settings).map(|asset| asset.resources()).chain([tracing.resources()]);
        let shared = visible.map(|(_, state)| &state.outputs[..]).chain(loaded).flatten().cloned();
        Commands::new(&self.gpu, shared.chain([("frame", frame.into())]).collect())
    }

    /// Changes whenever a view with these needs would look different.
    pub fn revision(&self, needs: Needs) -> Revision {
        self.shown_by(needs).map(|state| state.revision).fold(self.inputs_revision, Revision::max)
    }

    /// Changes as [`Self::revision`] does, but not with each sample that is added.
    pub fn version(&self, needs: Needs) -> Revision {
        self.shown_by(needs).map(|state| state.version).fold(self.revision(Needs::empty()), Revision::max)
    }

    fn shown_by(&self, needs: Needs) -> impl Iterator<Item = &PassState> {
        RECIPE.iter().zip(&self.passes).filter(move |(pass, _)| needs.contains(pass.needs)).map(|(_, state)| state)
    }

    pub fn state(&self, pass: &Pass) -> &PassState {
        &self.passes[index_of(pass)]
    }

    pub(super) fn state_mut(&mut self, pass: &Pass) -> &mut PassState {
        &mut self.passes[index_of(pass)]
    }

    /// How many rays, steps or points a pass holds.
    pub fn count(&self, pass: &Pass) -> u32 {
        self.state(pass).accumulation.count
    }

    /// The memory of all that a pass has output.
    pub fn bytes_of(&self, pass: &Pass) -> u64 {
        self.state(pass).outputs.iter().map(|(_, resource)| resource.bytes()).sum()
    }

    /// The bounce's time is that of one frame's rays.
    pub fn pass_times(&self) -> PassTimes {
        self.stopwatch.borrow_mut().latest().clone()
    }

    pub fn inputs(&self) -> &FrameInputs {
        &self.inputs
    }

    pub fn needs(&self) -> Needs {
        self.needs
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }
}
