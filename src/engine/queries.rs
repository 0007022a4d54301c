//! Numbers that panels ask for as they draw. What no panel asks for is not measured.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;
use glam::{Vec3, Vec4};
use image::Rgba32FImage;

use super::cached_query::{CachedQuery, Pending};
use super::comparison::{COMPARED_PIXELS, Measured, RunningComparison, compared_inputs};
use super::convergence::{Curve, ErrorCurves};
use super::measure::{ImageError, Statistics};
use super::{Engine, Revision};
use crate::platform::Job;
use crate::render::{DisplayTarget, Needs, Resampling, Source, View};
use crate::settings::{MarchMethod, Settings};
use crate::trace::{
    Crop, FilterWeights, Particle, Pixel, PixelStyle, PixelSum, PixelTrace, PixelTransfer, Ray, Sample, ShadowTest,
    SphereTrace, VolumeCell,
};

type CurveOf = (Settings, &'static View);
type Milestone = (Revision, Revision, u32);
/// Each place that asks has a name, and a standing question of its own.
type Named<Question, Answer> = RefCell<HashMap<&'static str, CachedQuery<Question, Answer>>>;

#[derive(Default)]
pub struct Queries {
    values: Named<(Revision, Source, Crop), Rgba32FImage>,
    statistics: Named<(Milestone, Source, Crop), Statistics>,
    image_error: Named<(Milestone, [DisplayTarget; 2]), ImageError>,
    depths: Named<Revision, [f32; 2]>,
    shadow_test: Named<(Revision, Pixel), Option<ShadowTest>>,
    sphere_trace: Named<(Revision, Pixel), Option<SphereTrace>>,
    style: Named<(Revision, Pixel), Option<PixelStyle>>,
    particles: Named<Revision, Vec<Particle>>,
    sum: Named<(Milestone, Option<u32>, Pixel), Option<PixelSum>>,
    weights: Named<(Revision, u32, Pixel), FilterWeights>,
    second_march: Named<(Revision, MarchMethod, Pixel, [u32; 3]), PixelTrace>,
    samples: Named<(Revision, Pixel), Vec<Sample>>,
    cells: Named<(Revision, Pixel), Vec<VolumeCell>>,
    transfer: Named<(Revision, Pixel), PixelTransfer>,
    /// With whether a panel has asked since the frame began.
    comparison: RefCell<Option<(RunningComparison, bool)>>,
    /// With what each curve is of, and whether a panel has asked since the frame began.
    curves: RefCell<Option<(Vec<CurveOf>, ErrorCurves, bool)>>,
    /// While the picture lacks a pass, nothing is read from it.
    pub is_paused: bool,
    is_waiting: Cell<bool>,
    failure: Cell<Option<anyhow::Error>>,
}

/// The raw values of a few pixels.
pub struct Values(Crop, Rc<Rgba32FImage>);

impl Values {
    /// None where there is nothing to see, or nothing has been read yet.
    pub fn at(&self, Pixel(x, y): Pixel) -> Option<Vec3> {
        let Pixel(left, top) = self.0.corner;
        let value = Vec4::from(self.1.get_pixel_checked(x.checked_sub(left)?, y.checked_sub(top)?)?.0);
        (value.w > 0.0).then(|| value.truncate())
    }
}

impl Queries {
    pub fn values(&self, name: &'static str, engine: &Engine, source: &Source, crop: Crop) -> Option<Values> {
        let question = (engine.revision(source.needs()), source.clone(), crop);
        let ((_, read, crop), image) =
            self.ask(&self.values, name, question, || Some(engine.renderer().read(source, crop)))?;
        (read == *source).then_some(Values(crop, image))
    }

    /// Also says whether they are of the present settings and this very crop.
    pub fn statistics(
        &self,
        name: &'static str,
        engine: &Engine,
        source: &Source,
        crop: Crop,
    ) -> Option<(Rc<Statistics>, bool)> {
        let question = (engine.milestone(source.needs()), source.clone(), crop);
        let measure = || {
            let (values, gpu) = (engine.renderer().read(source, crop), engine.gpu().clone());
            Job::start(async move |_| Ok(Statistics::of(&values.fetch(&gpu).await?)))
        };
        let (((revision, _, rays), read, read_crop), statistics) =
            self.ask(&self.statistics, name, question, measure)?;
        let has_rays = match source.needs() {
            Needs::VARIABLE => engine.needs().contains(Needs::VARIABLE) && !self.is_paused,
            needs => rays > 0 || needs.is_empty() || engine.is_converged(),
        };
        (read == *source).then_some((statistics, revision == engine.inputs_revision && read_crop == crop && has_rays))
    }

    pub fn image_error(&self, engine: &Engine, display_targets: &[DisplayTarget; 2]) -> Option<Rc<ImageError>> {
        let needs = display_targets[0].source.needs() | display_targets[1].source.needs();
        let measure = || {
            let (renderer, gpu) = (engine.renderer(), engine.gpu().clone());
            let [first, second] = display_targets.each_ref().map(|display_target| {
                (
                    renderer.read(&display_target.source, display_target.crop),
                    renderer.capture(&DisplayTarget { resampling: Resampling::Exact, ..display_target.clone() }),
                )
            });
            Job::start(async move |_| {
                ImageError::of(
                    [first.0.fetch(&gpu).await?, second.0.fetch(&gpu).await?],
                    [first.1.fetch(&gpu).await?, second.1.fetch(&gpu).await?],
                )
            })
        };
        let ((_, measured), image_error) =
            self.ask(&self.image_error, "", (engine.milestone(needs), display_targets.clone()), measure)?;
        (measured[1].source == display_targets[1].source).then_some(image_error)
    }

    /// The picture's nearest and farthest.
    pub fn depths(&self, engine: &Engine) -> [f32; 2] {
        let depths = self.ask(&self.depths, "", engine.inputs_revision, || Some(engine.renderer().depths()));
        depths.map_or([0.0; 2], |(_, depths)| *depths)
    }

    pub fn samples(&self, engine: &Engine, pixel: Pixel) -> Option<Rc<Vec<Sample>>> {
        Some(self.ask(&self.samples, "", (engine.rays_revision, pixel), || Some(engine.renderer().samples(pixel)))?.1)
    }

    /// The same ray by another march. Until that has arrived, it is the last one by that march.
    pub fn second_march(
        &self,
        engine: &Engine,
        method: MarchMethod,
        pixel: Pixel,
        ray: &Ray,
    ) -> Option<Rc<PixelTrace>> {
        let question = (engine.rays_revision, method, pixel, ray.direction.to_array().map(f32::to_bits));
        let trace = || Some(engine.renderer().trace_by(method, pixel, ray.direction));
        let ((_, traced_by, ..), trace) = self.ask(&self.second_march, "", question, trace)?;
        (traced_by == method).then_some(trace)
    }

    pub fn shadow_test(&self, engine: &Engine, pixel: Pixel) -> Option<Rc<Option<ShadowTest>>> {
        Some(
            self.ask(&self.shadow_test, "", (engine.inputs_revision, pixel), || {
                Some(engine.renderer().shadow_test(pixel))
            })?
            .1,
        )
    }

    pub fn sphere_trace(&self, engine: &Engine, pixel: Pixel) -> Option<Rc<Option<SphereTrace>>> {
        engine.inputs().traces_spheres().then_some(())?;
        Some(
            self.ask(&self.sphere_trace, "", (engine.inputs_revision, pixel), || {
                engine.renderer().sphere_trace(pixel)
            })?
            .1,
        )
    }

    pub fn style(&self, engine: &Engine, pixel: Pixel) -> Option<Rc<Option<PixelStyle>>> {
        engine.inputs().settings.is_stylised().then_some(())?;
        Some(self.ask(&self.style, "", (engine.inputs_revision, pixel), || engine.renderer().style(pixel))?.1)
    }

    pub fn particles(&self, engine: &Engine) -> Option<Rc<Vec<Particle>>> {
        engine.inputs().settings.particles_enabled.then_some(())?;
        Some(self.ask(&self.particles, "", engine.inputs_revision, || engine.renderer().particles())?.1)
    }

    pub fn sum(&self, engine: &Engine, pixel: Pixel) -> Option<Rc<Option<PixelSum>>> {
        let question = (engine.milestone(Needs::RAYS), engine.renderer().rays_filtered(), pixel);
        Some(self.ask(&self.sum, "", question, || Some(engine.renderer().sum(pixel)))?.1)
    }

    /// None while nothing is filtered, and over the background.
    pub fn weights(&self, engine: &Engine, pixel: Pixel) -> Option<Rc<FilterWeights>> {
        let rays = engine.renderer().rays_filtered()?;
        let weigh = || Some(engine.renderer().weights(pixel, rays));
        let (_, weights) = self.ask(&self.weights, "", (engine.inputs_revision, rays, pixel), weigh)?;
        weights.pixels_worth().is_finite().then_some(weights)
    }

    pub fn cells(&self, engine: &Engine, pixel: Pixel) -> Option<Rc<Vec<VolumeCell>>> {
        Some(self.ask(&self.cells, "", (engine.rays_revision, pixel), || Some(engine.renderer().cells(pixel)))?.1)
    }

    pub fn transfer(&self, engine: &Engine, pixel: Pixel) -> Option<Rc<PixelTransfer>> {
        engine.renderer().has_transfer().then_some(())?;
        Some(self.ask(&self.transfer, "", (engine.rays_revision, pixel), || engine.renderer().transfer(pixel))?.1)
    }

    /// Every technique's result on the present view, as far as they have been measured. None is started while `is_moving`.
    pub fn comparison(&self, engine: &Engine, is_moving: bool) -> Vec<Measured> {
        let (mut inputs, mut slot) = (compared_inputs(engine.inputs()), self.comparison.borrow_mut());
        inputs.size = inputs.size.with_area_at_most(COMPARED_PIXELS);
        slot.take_if(|(running, _)| {
            let asked = &running.inputs;
            (&asked.settings, asked.size) != (&inputs.settings, inputs.size) || !asked.differs_by_view_alone(&inputs)
        });
        if slot.is_none() && !is_moving {
            let started = RunningComparison::start(engine.gpu(), inputs);
            *slot = started.map_err(|error| self.failure.set(Some(error))).ok().map(|running| (running, true));
        }
        let Some((running, is_wanted)) = slot.as_mut() else { return Vec::new() };
        if let Some(ended) = running.work.as_mut().and_then(Job::poll) {
            running.work = None;
            ended.unwrap_or_else(|error| self.failure.set(Some(error)));
        }
        *is_wanted = true;
        running.results()
    }

    /// Whether a comparison is being timed, which other work would slow.
    pub fn is_timing(&self) -> bool {
        self.comparison.borrow().as_ref().is_some_and(|(running, _)| running.work.is_some())
    }

    /// Each curve's errors, as far as they have been measured.
    pub fn curves(&self, engine: &Engine, curves: &[Curve]) -> Vec<Vec<f64>> {
        let (pictures, mut slot) = (ErrorCurves::inputs_of(engine.inputs(), curves), self.curves.borrow_mut());
        let question: Vec<_> = pictures.iter().map(|(inputs, view)| (inputs.settings.clone(), *view)).collect();
        if slot.as_ref().is_none_or(|(asked, ..)| *asked != question)
            && pictures.iter().all(|(inputs, view)| inputs.can_meet(view.needs).is_ok())
        {
            *slot = ErrorCurves::measure(engine, pictures)
                .map_err(|error| self.failure.set(Some(error)))
                .ok()
                .map(|curves| (question, curves, true));
        }
        let Some((_, curves, is_wanted)) = slot.as_mut() else { return Vec::new() };
        if let Some(ended) = curves.work.as_mut().and_then(Job::poll) {
            curves.work = None;
            ended.unwrap_or_else(|error| self.failure.set(Some(error)));
        }
        *is_wanted = true;
        self.is_waiting.set(self.is_waiting.get() || curves.work.is_some());
        curves.errors()
    }

    fn ask<Question: Clone + PartialEq, Answer, P: Pending<Answer> + 'static>(
        &self,
        queries: &Named<Question, Answer>,
        name: &'static str,
        question: Question,
        send: impl FnOnce() -> P,
    ) -> Option<(Question, Rc<Answer>)> {
        let mut queries = queries.borrow_mut();
        let query = queries.entry(name).or_default();
        if !self.is_paused
            && let Err(error) = query.ask(question, send)
        {
            self.failure.set(Some(error));
        }
        self.is_waiting.set(self.is_waiting.get() || query.is_waiting());
        query.latest().cloned()
    }

    /// Starts a new round of asking, and fails if anything did in the last.
    pub fn begin_frame(&mut self) -> Result<()> {
        self.is_waiting.set(false);
        self.curves.get_mut().take_if(|(.., is_wanted)| !std::mem::take(is_wanted));
        // A finished one is kept for when its panel comes back.
        self.comparison.get_mut().take_if(|(running, is_wanted)| !std::mem::take(is_wanted) && running.work.is_some());
        self.failure.take().map_or(Ok(()), Err)
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting.get()
    }
}
