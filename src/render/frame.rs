//! The frame's recipe.

use std::ops::Range;

use image::{Rgb32FImage, RgbaImage};

use super::passes::audit::{self, AuditPass};
use super::passes::direct::DirectPass;
use super::passes::display::DisplayPass;
use super::passes::feedback::FeedbackPass;
use super::passes::gbuffer::GBufferPass;
use super::passes::indirect::IndirectPass;
use super::passes::probe::ProbePass;
use super::passes::pyramid::PyramidPass;
use super::passes::shadow::ShadowPass;
use super::passes::visibility::VisibilityPass;
use super::targets::{self, Targets};
use super::tracer::Tracer;
use super::{Canvas, Shot, Slice, View, uniforms};
use crate::gpu::{Commands, Gpu, Readback, Resource};
use crate::settings::{Size, Stage};
use crate::trace::{Explanation, Pixel, PixelTrace};

pub struct Renderer {
    gpu: Gpu,
    shot: Shot,
    uniforms: Vec<(&'static str, Resource)>,
    targets: Targets,
    shadow_map: wgpu::TextureView,
    tallies: Vec<(&'static str, Resource)>,
    no_tracer: Tracer,

    shadow: ShadowPass,
    gbuffer: GBufferPass,
    visibility: VisibilityPass,
    direct: DirectPass,
    pyramid: PyramidPass,
    indirect: IndirectPass,
    feedback: FeedbackPass,
    audit: AuditPass,
    probe: ProbePass,
    display: DisplayPass,
}

impl Renderer {
    /// Draws all that comes before the bounce, from the stage that has gone stale onward.
    fn draw_from(&mut self, stale: Stage) {
        if stale >= Stage::Bounce {
            self.targets.fed_back = None;
        }
        let (shot, mut commands) = (&self.shot, self.commands());
        if stale >= Stage::Shadow {
            self.shadow.draw(&mut commands, shot, &self.shadow_map);
        }
        if stale >= Stage::GBuffer {
            self.gbuffer.draw(&mut commands, shot, &self.targets);
            self.visibility.run(&mut commands, shot.size);
            self.direct.run(&mut commands, shot.size);
            self.display.measure_depths(&mut commands, &self.targets);
        }
        if stale >= Stage::Bounce {
            self.pyramid.run(&mut commands, shot.size);
            commands.encoder.clear_buffer(&self.targets.indirect, 0, None);
        }
        commands.submit();
    }

    /// Adds rays to the bounce.
    pub fn cast(&self, slices: &[Slice]) {
        let mut commands = self.commands();
        for slice in slices {
            self.indirect.run(&mut commands, &self.shot, slice);
        }
        commands.submit();
    }

    /// Makes the bounce so far part of the light that later rays bring back.
    pub fn feed_back(&mut self) {
        let mut commands = self.commands();
        let radiance = self.feedback.run(&mut commands, self.shot.size);
        commands.submit();
        self.targets.fed_back = Some(radiance);
    }

    /// Starts the tallies afresh, or frees them.
    pub fn reset_audit(&mut self, is_wanted: bool) {
        self.tallies = audit::tallies(&self.gpu, if is_wanted { self.shot.size.area() } else { 1 });
    }

    /// Casts rays again to judge them, and adds them to the tallies.
    pub fn audit(&self, slices: &[Slice]) {
        let mut commands = self.commands();
        for slice in slices {
            self.audit.run(&mut commands, &self.shot, slice);
        }
        commands.submit();
    }

    /// Sums the tallies. None if there are no rays.
    pub fn explain(&self) -> Readback<Option<Explanation>> {
        self.audit.summarise(self.commands(), &self.shot)
    }

    pub fn show<'a>(&self, views: impl IntoIterator<Item = (&'a View, &'a Canvas)>) {
        let mut commands = self.commands();
        for (view, canvas) in views {
            self.display.draw(&mut commands, &self.shot, view, canvas);
        }
        commands.submit();
    }

    /// Records a pixel's rays with these numbers, at most [`MAX_TRACED_RAYS`](super::MAX_TRACED_RAYS).
    pub fn trace(&self, pixel: Pixel, numbers: Range<u32>) -> Readback<PixelTrace> {
        self.probe.run(self.commands(), &self.shot, pixel, numbers)
    }

    /// A view's raw values, in a region of at most a picture's largest area.
    pub fn read(&self, view: &View, corner: Pixel, region: Size) -> Readback<Rgb32FImage> {
        self.display.read(self.commands(), &self.shot, view, corner, region)
    }

    /// A view as the window shows it.
    pub fn photograph(&self, view: &View) -> Readback<RgbaImage> {
        let canvas = Canvas::new(&self.gpu, view.size(&self.shot));
        self.show([(view, &canvas)]);
        Readback::of_picture(self.commands(), canvas.texture.texture())
    }

    pub fn new(gpu: &Gpu, shot: Shot) -> Self {
        let mut renderer = Self {
            gpu: gpu.clone(),
            uniforms: uniforms::bind(gpu, &shot),
            targets: Targets::new(gpu, shot.size),
            shadow_map: targets::shadow_map(gpu, shot.settings.shadow_resolution),
            shot,
            tallies: audit::tallies(gpu, 1),
            no_tracer: Tracer::empty(gpu),
            shadow: ShadowPass::new(gpu),
            gbuffer: GBufferPass::new(gpu),
            visibility: VisibilityPass::new(gpu),
            direct: DirectPass::new(gpu),
            pyramid: PyramidPass::new(gpu),
            indirect: IndirectPass::new(gpu),
            feedback: FeedbackPass::new(gpu),
            audit: AuditPass::new(gpu),
            probe: ProbePass::new(gpu),
            display: DisplayPass::new(gpu),
        };
        renderer.draw_from(Stage::Scene);
        renderer
    }

    /// Moves on to a shot that differs from the last one from the `stale` stage onward.
    pub fn reshoot(&mut self, shot: Shot, stale: Stage) {
        if shot.size != self.targets.size {
            self.targets = Targets::new(&self.gpu, shot.size);
        }
        if shot.settings.shadow_resolution != self.shadow_map.texture().width() {
            self.shadow_map = targets::shadow_map(&self.gpu, shot.settings.shadow_resolution);
        }
        self.uniforms = uniforms::bind(&self.gpu, &shot);
        self.shot = shot;
        self.draw_from(stale);
    }

    pub fn shot(&self) -> &Shot {
        &self.shot
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub(super) fn commands(&self) -> Commands<'_> {
        let mut shared = self.targets.bind();
        let tracer = self.shot.tracing.tracer().unwrap_or(&self.no_tracer);
        shared.extend([&self.uniforms, &self.tallies, &tracer.resources].into_iter().flatten().cloned());
        shared.push(("shadow_map", (&self.shadow_map).into()));
        Commands::new(&self.gpu, shared)
    }
}
