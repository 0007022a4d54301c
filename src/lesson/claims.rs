//! Renders what a lesson claims, and measures it.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec3;

use super::quantity::{Quantity, QuantitySource};
use super::script::{Claim, Reading};
use crate::engine::{Engine, ErrorMeter, Statistics};
use crate::gpu::Gpu;
use crate::platform::{Progress, block_on};
use crate::render::{FrameInputs, GpuScene, Needs, Source, Tracing, View};
use crate::scene::Scene;
use crate::settings::{Settings, Size};
use crate::state::Snapshot;
use crate::trace::{Crop, Explanation, PixelTrace, Ray, Surface};

/// Readies all that the settings name besides the scene.
type AssetLoader = fn(&Gpu, &mut FrameInputs) -> Result<()>;

/// The checker waits for the GPU, so it is only for the command line.
pub struct ClaimChecker {
    engine: Engine,
    meter: ErrorMeter,
    load_assets: AssetLoader,
    has_scene: bool,
}

impl ClaimChecker {
    pub fn new(gpu: &Gpu, load_assets: AssetLoader) -> Self {
        let inputs = FrameInputs::new(Arc::new(GpuScene::empty()), Settings::default(), Size::new(1, 1));
        Self {
            meter: ErrorMeter::new(gpu, &inputs),
            engine: Engine::new(gpu, inputs, 1),
            load_assets,
            has_scene: false,
        }
    }

    pub fn measure(&mut self, claim: &Claim) -> Result<f64> {
        Ok(self.read(&claim.reading)? / claim.over.as_ref().map_or(Ok(1.0), |over| self.read(over))?)
    }

    fn inputs_of(&mut self, snapshot: &Snapshot) -> Result<FrameInputs> {
        let (gpu, mut inputs) = (self.engine.gpu(), self.engine.inputs().clone());
        let wanted = snapshot.settings.over(Settings::default());
        if !self.has_scene || wanted.differences(&inputs.settings).any(|spec| spec.key.loads_scene()) {
            let progress = &Progress::default();
            inputs.scene =
                Arc::new(block_on(GpuScene::upload(gpu, block_on(Scene::load(&wanted, progress))?, progress))?);
            inputs.tracing = block_on(Tracing::prepare(gpu, &inputs.scene, progress));
        }
        inputs.settings = inputs.scene.data.settings_for(&snapshot.settings);
        inputs.settings.check()?;
        (self.load_assets)(gpu, &mut inputs)?;
        inputs.size = inputs.settings.picture_size.or(Size::DEFAULT);
        self.has_scene = true;
        Ok(inputs)
    }

    fn read(&mut self, Reading { quantity, snapshot, frames }: &Reading) -> Result<f64> {
        let inputs = self.inputs_of(snapshot)?;
        let engine = &mut self.engine;
        engine.set_inputs_exactly(inputs.clone(), *frames);
        inputs.can_meet(quantity.needs() | Needs::RAYS)?;
        if let Quantity::Noise(view) = quantity {
            return block_on(self.meter.error(&inputs, view, *frames, &Progress::default()));
        }
        engine.set_needs(quantity.needs());
        engine.finish(drop)?;

        let pixel = snapshot.view_state.spot(&inputs.settings, &inputs.scene.data).pixel(inputs.size);
        let number = snapshot.view_state.ray.map_or(0, |ray| ray - 1);
        let trace = engine.renderer().trace(pixel, number..number + 1).wait(engine.gpu())?;
        let explanation =
            engine.rays_audited().map(|_| engine.renderer().explain().wait(engine.gpu())).transpose()?.flatten();
        let finished = Finished { engine, trace, step: snapshot.view_state.step, explanation };
        let value = quantity.read(&finished);
        engine.gpu().check()?;
        value.context("there is nothing to measure: the pixel shows the background, or no light bounces")
    }
}

struct Finished<'a> {
    engine: &'a Engine,
    trace: PixelTrace,
    /// Counted from 1.
    step: Option<usize>,
    explanation: Option<Explanation>,
}

impl Finished<'_> {
    fn mean_in(&self, view: &'static View, crop: Crop) -> Option<Vec3> {
        let found =
            Statistics::of(&self.engine.renderer().read(&Source::Live(view), crop).wait(self.engine.gpu()).ok()?);
        (found.finite > 0).then_some(found.mean)
    }
}

impl QuantitySource for Finished<'_> {
    fn settings(&self) -> &Settings {
        &self.engine.inputs().settings
    }

    fn surface(&self) -> Option<&Surface> {
        self.trace.surface.as_ref()
    }

    fn ray(&self) -> Option<(&Ray, usize)> {
        let ray = self.trace.rays.first()?;
        Some((ray, self.step.unwrap_or(usize::MAX).min(ray.steps.len()).saturating_sub(1)))
    }

    fn texel(&self, view: &'static View) -> Option<Vec3> {
        self.mean_in(view, Crop::of(view.texel_of(&self.trace, self.engine.inputs())?))
    }

    fn mean(&self, view: &'static View) -> Option<Vec3> {
        self.mean_in(view, Crop::whole(view.size(self.engine.inputs())))
    }

    fn explanation(&self) -> Option<&Explanation> {
        self.explanation.as_ref()
    }
}
