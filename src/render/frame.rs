//! The frame's recipe.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use glam::IVec2;
use image::{Rgba32FImage, RgbaImage};

use super::passes::bake::{Bake, Sites};
use super::passes::denoise::Filtered;
use super::passes::reproject::Past;
use super::passes::student::{StudentTargets, Trouble};
use super::passes::{Passes, audit};
use super::targets::{self, Targets};
use super::{Canvas, Layer, Onlooker, Plate, Shot, Slice, Source, SunBox, uniforms};
use crate::gpu::{Commands, Gpu, PassTimes, Readback, Resource, Stopwatch, decode};
use crate::settings::{Occlusion, ShadowFilter, Stage};
use crate::trace::{Crop, Explanation, FilterWeights, Pixel, PixelSum, PixelTrace, Sample, ShadowTest};

pub struct Renderer {
    gpu: Gpu,
    shot: Shot,
    uniforms: Vec<(&'static str, Resource)>,
    targets: Targets,
    shadow_map: wgpu::TextureView,
    filtered: Option<Filtered>,
    /// How many rays a pixel had then. None while it is stale.
    rays_filtered: Option<u32>,
    stopwatch: RefCell<Stopwatch>,
    moment_sums: Option<wgpu::TextureView>,
    true_visibilities: Option<wgpu::Buffer>,
    tallies: Vec<(&'static str, Resource)>,
    stand_ins: Vec<(&'static str, Resource)>,
    student: Option<StudentTargets>,
    trouble: wgpu::Buffer,
    passes: Arc<Passes>,
}

impl Renderer {
    /// Draws all that comes before the bounce, from the stage that has gone stale onward.
    fn draw_from(&mut self, stale: Stage) {
        if stale >= Stage::Shadow {
            self.draw_shadow_map();
        }
        let (shot, passes) = (self.shot.clone(), self.passes.clone());
        let has_ambient = shot.settings.has_ambient();
        if stale >= Stage::GBuffer {
            self.run("gbuffer", |commands| {
                passes.gbuffer.draw(commands, &shot, &self.targets);
                passes.display.measure_depths(commands, &self.targets);
            });
            self.run("visibility", |commands| passes.visibility.run(commands, &shot));
        }
        if stale >= Stage::GBuffer || has_ambient != self.targets.finish.is_some() {
            self.targets.finish = has_ambient
                .then(|| self.run("finish", |commands| passes.finish.draw(commands, &shot, &self.targets.z_buffer)));
            self.targets.sent_on = self.run("direct", |commands| passes.direct.run(commands, &shot));
        }
        if stale >= Stage::Bounce {
            self.forget_rays();
            self.run("pyramid", |commands| passes.pyramid.run(commands, &self.targets.pyramid));
            let occludes = shot.settings.occlusion_method != Occlusion::None;
            self.targets.occlusion =
                occludes.then(|| self.run("occlusion", |commands| passes.occlusion.run(commands, &shot)));
            self.targets.ambient =
                has_ambient.then(|| self.run("ambient", |commands| passes.ambient.run(commands, shot.size)));
            shot.student().inspect(|student| self.run("direct", |commands| student.light(commands, shot.size)));
        }
    }

    /// Times one pass and submits it.
    fn run<T>(&self, name: &'static str, pass: impl FnOnce(&mut Commands) -> T) -> T {
        let mut commands = self.commands();
        let made = commands.timed(name, pass);
        self.stopwatch.borrow_mut().submit(commands);
        made
    }

    fn forget_rays(&mut self) {
        let (gpu, shot) = (&self.gpu, &self.shot);
        self.targets.fed_back = None;
        self.targets.sharp_reflections = shot.settings.is_glossy().then(|| targets::light_buffer(gpu, shot.size));
        self.student = shot.student().map(|_| StudentTargets::new(gpu, shot.size));
        let mut commands = self.commands();
        commands.encoder.clear_buffer(&self.targets.indirect, 0, None);
        commands.encoder.clear_buffer(&self.trouble, 0, None);
        commands.submit();
    }

    fn draw_shadow_map(&mut self) {
        let (shot, passes) = (&self.shot, &self.passes);
        self.moment_sums = self.run("shadow", |commands| {
            match shot.settings.shadow_second_depth && shot.settings.passes_shadow {
                true => passes.second_depth.draw(commands, shot, &passes.shadow, &self.shadow_map),
                false => passes.shadow.draw(commands, shot, &self.shadow_map),
            }
            (shot.settings.shadow_filter == ShadowFilter::Vssm)
                .then(|| passes.moments.run(commands, shot.settings.shadow_resolution))
        });
    }

    /// Adds rays to the bounce.
    pub fn cast(&self, slices: &[Slice]) {
        let (shot, mut commands) = (&self.shot, self.commands());
        let frames = Slice::rays_in(slices, shot.size) as f64
            / f64::from(shot.size.area())
            / f64::from(shot.settings.indirect_samples);
        commands.timed_part("indirect", frames, |commands| {
            for slice in slices {
                match shot.student() {
                    Some(student) => student.shade(commands, shot, slice),
                    None => self.passes.indirect.run(commands, shot, slice),
                }
            }
        });
        self.stopwatch.borrow_mut().submit(commands);
    }

    /// Filters the bounce, which has so many rays a pixel.
    pub fn denoise(&mut self, rays: u32) {
        let mut filtered = self.filtered.take().unwrap_or_else(|| Filtered::new(&self.gpu, self.shot.size));
        self.run("denoise", |commands| self.passes.denoise.run(commands, &self.shot, rays, &mut filtered));
        (self.filtered, self.rays_filtered) = (Some(filtered), Some(rays));
    }

    /// Moves on to another camera, and keeps the rays so far as history.
    pub fn reshoot_with_history(&mut self, shot: Shot, stale: Stage, rays: u32) {
        let Some(filtered) = &self.filtered else { return self.reshoot(shot, stale) };
        let mut commands = self.commands();
        let estimates = self.passes.denoise.combine(&mut commands, IVec2::ZERO, rays, filtered);
        commands.submit();
        let (past, spare) = (Past { shot: self.shot.clone(), rays, estimates }, self.targets.history.take());
        self.reshoot(shot, stale);
        let mut commands = self.commands();
        let history = self.passes.reproject.run(&mut commands, &self.shot, &past, spare);
        commands.submit();
        self.targets.history = Some(history);
    }

    /// Makes the bounce so far part of the light that later rays bring back.
    pub fn feed_back(&mut self) {
        let mut commands = self.commands();
        let radiance = self.passes.feedback.run(&mut commands, self.shot.size);
        commands.submit();
        self.targets.fed_back = Some(radiance);
    }

    pub fn chart(&self, bake: &Bake) -> Sites {
        self.run("bake", |commands| self.passes.bake.chart(commands, bake))
    }

    /// Adds these rays to the lightmap, and those with these numbers to the probes.
    pub fn bake(&self, bake: &Bake, sites: &Sites, slices: &[Slice], probe_rays: Range<u32>) {
        self.run("bake", |commands| {
            slices.iter().for_each(|slice| self.passes.bake.cast_from_texels(commands, bake, sites, slice));
            probe_rays.for_each(|ray| self.passes.bake.cast_from_probes(commands, bake, ray));
        });
    }

    /// Starts the tallies afresh, or frees them.
    pub fn reset_audit(&mut self, is_wanted: bool) {
        self.tallies = audit::tallies(&self.gpu, if is_wanted { self.shot.size.area() } else { 1 });
    }

    /// Casts rays again to judge them, and adds them to the tallies.
    pub fn audit(&self, slices: &[Slice]) {
        let mut commands = self.commands();
        for slice in slices {
            match self.shot.student() {
                Some(student) => {
                    student.audit(&mut commands, &self.shot, slice);
                    // For the `ours` view.
                    self.passes.indirect.run(&mut commands, &self.shot, slice);
                }
                None => self.passes.audit.run(&mut commands, &self.shot, slice),
            }
        }
        commands.submit();
    }

    /// Starts the true visibility afresh, or frees it.
    pub fn reset_sun_truth(&mut self, is_wanted: bool) {
        self.true_visibilities =
            is_wanted.then(|| self.gpu.storage("true visibilities", 4 * u64::from(self.shot.size.area())));
    }

    /// Adds real shadow rays to the true visibility.
    pub fn cast_at_the_sun(&self, slices: &[Slice]) {
        let mut commands = self.commands();
        slices.iter().for_each(|slice| self.passes.sun_truth.run(&mut commands, &self.shot, slice));
        commands.submit();
    }

    /// Sums the tallies. None if there are no rays.
    pub fn explain(&self) -> Readback<Option<Explanation>> {
        self.passes.audit.summarise(self.commands(), &self.shot)
    }

    pub fn show(&self, plate: &Plate, canvas: &Canvas) {
        let mut commands = self.commands();
        self.passes.display.draw(&mut commands, &self.shot, plate, canvas);
        commands.submit();
    }

    pub fn show_outside(&self, onlooker: &Onlooker, canvas: &Canvas) {
        let mut commands = self.commands();
        self.passes.outside.draw(&mut commands, &self.shot, onlooker, canvas);
        commands.submit();
    }

    /// Records a pixel's rays with these numbers, at most [`MAX_TRACED_RAYS`](super::MAX_TRACED_RAYS).
    pub fn trace(&self, pixel: Pixel, numbers: Range<u32>) -> Readback<PixelTrace> {
        self.passes.probe.run(self.commands(), &self.shot, pixel, numbers)
    }

    pub fn sum(&self, pixel: Pixel) -> Readback<Option<PixelSum>> {
        self.passes.sum_probe.run(self.commands(), pixel)
    }

    pub fn shadow_test(&self, pixel: Pixel) -> Readback<Option<ShadowTest>> {
        self.passes.shadow_probe.run(self.commands(), &self.shot, pixel)
    }

    /// The denoiser's weights for one pixel, when pixels have so many rays.
    pub fn weights(&self, pixel: Pixel, rays: u32) -> Readback<FilterWeights> {
        self.passes.denoise.weigh(self.commands(), &self.shot, pixel, rays)
    }

    /// How a pixel's first 256 rays are drawn.
    pub fn samples(&self, pixel: Pixel) -> Readback<Vec<Sample>> {
        self.passes.probe.samples(self.commands(), pixel)
    }

    /// All of a source's raw values, as they are now.
    pub fn keep(&self, source: &Source) -> Layer {
        let mut commands = self.commands();
        let layer =
            self.passes.display.capture(&mut commands, &self.shot, source, Crop::whole(source.size(&self.shot)));
        commands.submit();
        layer
    }

    /// Raw values, with alpha 0 where the source shows nothing.
    pub fn read(&self, source: &Source, crop: Crop) -> Readback<Rgba32FImage> {
        let mut commands = self.commands();
        let layer = self.passes.display.capture(&mut commands, &self.shot, source, crop);
        Readback::of_texture(commands, layer.0.texture())
    }

    /// A plate as the window shows it.
    pub fn photograph(&self, plate: &Plate) -> Readback<RgbaImage> {
        let canvas = Canvas::new(&self.gpu, plate.crop.size);
        self.show(plate, &canvas);
        Readback::of_texture(self.commands(), canvas.texture.texture())
    }

    /// The picture's nearest and farthest depths; both 0 if it is empty.
    pub fn depths(&self) -> Readback<[f32; 2]> {
        Readback::of_buffers(self.commands(), &[&self.targets.depth_extremes], |bytes| {
            let [per_nearest, farthest] = decode::<[f32; 2]>(bytes);
            [per_nearest.recip().min(farthest), farthest]
        })
    }

    pub fn trouble(&self) -> Readback<Trouble> {
        Readback::of_buffers(self.commands(), &[&self.trouble], decode)
    }

    pub fn new(gpu: &Gpu, passes: Arc<Passes>, shot: Shot) -> Self {
        let mut renderer = Self {
            gpu: gpu.clone(),
            uniforms: uniforms::bind(gpu, &shot),
            targets: Targets::new(gpu, shot.size),
            shadow_map: targets::shadow_map(gpu, shot.settings.shadow_resolution),
            shot,
            tallies: audit::tallies(gpu, 1),
            stand_ins: targets::stand_ins(gpu),
            student: None,
            moment_sums: None,
            true_visibilities: None,
            filtered: None,
            rays_filtered: None,
            stopwatch: RefCell::default(),
            trouble: Trouble::buffer(gpu),
            passes,
        };
        renderer.draw_from(Stage::Scene);
        renderer
    }

    /// Moves on to a shot that differs from the last one from the `stale` stage onward.
    pub fn reshoot(&mut self, shot: Shot, stale: Stage) {
        let stale = if SunBox::of(&shot) == SunBox::of(&self.shot) { stale } else { stale.max(Stage::Shadow) };
        if shot.size != self.targets.size {
            self.targets = Targets::new(&self.gpu, shot.size);
        }
        if shot.settings.shadow_resolution != self.shadow_map.texture().width() {
            self.shadow_map = targets::shadow_map(&self.gpu, shot.settings.shadow_resolution);
        }
        self.filtered.take_if(|filtered| filtered.size() != shot.size || !shot.settings.denoises());
        self.targets.history.take_if(|_| stale >= Stage::Bounce || !shot.settings.keeps_history());
        self.rays_filtered.take_if(|_| stale >= Stage::Denoise);
        self.uniforms = uniforms::bind(&self.gpu, &shot);
        self.shot = shot;
        self.draw_from(stale);
    }

    pub fn shot(&self) -> &Shot {
        &self.shot
    }

    pub fn rays_filtered(&self) -> Option<u32> {
        self.rays_filtered
    }

    /// Those of the bounce are for one frame's rays.
    pub fn pass_times(&self) -> PassTimes {
        self.stopwatch.borrow_mut().latest().clone()
    }

    pub fn passes(&self) -> &Arc<Passes> {
        &self.passes
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub(super) fn commands(&self) -> Commands<'_> {
        // The first resource of a name is the one that is bound.
        let mut shared = self.student.as_ref().map(StudentTargets::bind).unwrap_or_default();
        if let Some((filtered, rays)) = self.filtered.as_ref().zip(self.rays_filtered) {
            shared.extend(filtered.bind(&self.shot.settings, rays));
        }
        shared.extend(self.moment_sums.as_ref().map(|sums| ("moment_sums", sums.into())));
        shared.extend(self.true_visibilities.as_ref().map(|means| ("true_visibilities", means.into())));
        shared.extend(self.targets.bind());
        shared.push(("trouble", (&self.trouble).into()));
        let loaded = [
            self.shot.tracing.tracer().map(|it| &it.resources),
            self.shot.environment().map(|it| &it.resources),
            self.shot.bake().map(|it| &it.resources),
        ];
        shared.extend(
            loaded.into_iter().flatten().chain([&self.uniforms, &self.tallies, &self.stand_ins]).flatten().cloned(),
        );
        shared.push(("shadow_map", (&self.shadow_map).into()));
        Commands::new(&self.gpu, shared)
    }
}
