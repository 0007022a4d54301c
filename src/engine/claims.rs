//! Renders what a lesson claims, and measures it.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec3;

use super::convergence::Trial;
use super::{Engine, Statistics, attach};
use crate::gpu::Gpu;
use crate::lesson::{Claim, Instruments, Quantity, Reading};
use crate::render::{GpuScene, Needs, Shot, Source, Tracing, View};
use crate::scene::{Progress, Scene};
use crate::settings::{Settings, Size, Stage};
use crate::state::Moment;
use crate::trace::{Crop, Explanation, PixelTrace, Ray, Surface};

pub struct Examiner {
    engine: Engine,
    trial: Trial,
    has_scene: bool,
}

impl Examiner {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let scene = Arc::new(GpuScene::upload(gpu, Scene::empty(), &Progress::default())?);
        let shot = Shot::new(scene, Settings::default(), Size::new(1, 1));
        let engine = Engine::new(gpu, shot, 1);
        Ok(Self { trial: Trial::beside(&engine, engine.shot()), engine, has_scene: false })
    }

    pub fn measure(&mut self, claim: &Claim) -> Result<f64> {
        Ok(self.read(&claim.reading)? / claim.over.as_ref().map_or(Ok(1.0), |over| self.read(over))?)
    }

    fn shot_of(&mut self, moment: &Moment) -> Result<Shot> {
        let (gpu, mut shot) = (self.engine.gpu(), self.engine.shot().clone());
        let wanted = moment.settings.over(Settings::default());
        if !self.has_scene || wanted.differences(&shot.settings).any(|spec| spec.invalidates == Stage::Scene) {
            shot.scene =
                Arc::new(GpuScene::upload(gpu, Scene::load(&wanted, &Progress::default())?, &Progress::default())?);
            shot.tracing = Tracing::prepare(gpu, &shot.scene);
        }
        shot.settings = moment.settings.over(shot.scene.data.own_settings());
        shot.settings.check()?;
        attach(gpu, self.engine.renderer.passes(), &mut shot)?;
        shot.size = shot.settings.picture_size.or(Size::DEFAULT);
        self.has_scene = true;
        Ok(shot)
    }

    fn read(&mut self, Reading { quantity, moment, frames }: &Reading) -> Result<f64> {
        let shot = self.shot_of(moment)?;
        let engine = &mut self.engine;
        engine.set_shot(shot.clone(), *frames);
        shot.can_meet(quantity.needs().max(Needs::Rays))?;
        if let Quantity::Noise(view) = quantity {
            return self.trial.error(&shot, view, *frames, &Progress::default());
        }
        if engine.rays_in_picture() as usize > engine.ray_numbers().len() {
            engine.restart();
        }
        engine.set_needs(quantity.needs());
        engine.finish(drop)?;

        let pixel = moment.look.spot(&shot.settings, &shot.scene.data).pixel(shot.size);
        let number = moment.look.ray.map_or(0, |ray| ray - 1);
        let trace = engine.renderer.trace(pixel, number..number + 1).wait(engine.gpu())?;
        let explanation =
            engine.rays_audited().map(|_| engine.renderer.explain().wait(engine.gpu())).transpose()?.flatten();
        let bench = Finished { engine, trace, step: moment.look.step, explanation };
        let value = quantity.read(&bench);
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
        let found = Statistics::of(&self.engine.renderer.read(&Source::Live(view), crop).wait(self.engine.gpu()).ok()?);
        (found.finite > 0).then_some(found.mean)
    }
}

impl Instruments for Finished<'_> {
    fn settings(&self) -> &Settings {
        &self.engine.shot().settings
    }

    fn surface(&self) -> Option<&Surface> {
        self.trace.surface.as_ref()
    }

    fn ray(&self) -> Option<(&Ray, usize)> {
        let ray = self.trace.rays.first()?;
        Some((ray, self.step.unwrap_or(usize::MAX).min(ray.steps.len()).saturating_sub(1)))
    }

    fn texel(&self, view: &'static View) -> Option<Vec3> {
        self.mean_in(view, Crop::of(view.texel_of(&self.trace, self.engine.shot())?))
    }

    fn mean(&self, view: &'static View) -> Option<Vec3> {
        self.mean_in(view, Crop::whole(view.size(self.engine.shot())))
    }

    fn explanation(&self) -> Option<&Explanation> {
        self.explanation.as_ref()
    }
}
