//! Looking at a frame: drawing its views, and asking about its pixels. None of this changes it.

use std::ops::Range;

use anyhow::Result;
use glam::Vec3;
use image::{Rgba32FImage, RgbaImage};

use super::composite;
use super::core::gbuffer;
use super::custom_shader::{CustomShader, ShaderFaults};
use super::display::outside::{self, OutsideCamera};
use super::display::pass::{self as display, Canvas, DisplayTarget};
use super::display::source::{Layer, Source};
use super::lights::{sdf, shadow_test};
use super::renderer::Renderer;
use super::techniques::{denoise, lpv, particles, prt, ssgi, toon};
use crate::gpu::{Readback, decode};
use crate::settings::{BounceTechnique, MarchMethod, Miss, Size};
use crate::trace::recording::Recording;
use crate::trace::{
    Crop, Explanation, FilterWeights, Particle, Pixel, PixelStyle, PixelSum, PixelTrace, PixelTransfer, Sample,
    ShadowTest, SphereTrace, VolumeCell,
};

impl Renderer {
    /// Sums the tallies. None if there are no rays.
    pub fn explain(&self) -> Readback<Option<Explanation>> {
        ssgi::audit::summarise(self.commands(), self.inputs())
    }

    pub fn show(&self, target: &DisplayTarget, canvas: &Canvas) {
        self.submit(|commands, inputs| display::draw(commands, inputs, target, canvas));
    }

    pub fn show_outside(&self, camera: &OutsideCamera, canvas: &Canvas) {
        self.submit(|commands, inputs| outside::draw(commands, inputs, camera, canvas));
    }

    /// Records a pixel's rays with these numbers, at most [`ssgi::probe::MAX_TRACED_RAYS`].
    pub fn trace(&self, pixel: Pixel, numbers: Range<u32>) -> Readback<PixelTrace> {
        ssgi::probe::trace(self.commands(), self.inputs(), pixel, numbers, None)
    }

    /// Follows one direction from a pixel by one of our marches, whichever draws the picture.
    pub fn trace_by(&self, march_method: MarchMethod, pixel: Pixel, direction: Vec3) -> Readback<PixelTrace> {
        let mut inputs = self.inputs().clone();
        (inputs.settings.march_method, inputs.assets) = (march_method, inputs.assets.with::<CustomShader>(None));
        (inputs.settings.indirect_technique, inputs.settings.indirect_miss) = (
            BounceTechnique::Screen,
            if inputs.settings.is_march_alone() { inputs.settings.miss() } else { Miss::Black },
        );
        // Each march has its own thickness, and so its own pyramid.
        let mut commands = self.commands_apart(&inputs, "pyramid");
        ssgi::pyramid::build(&mut commands, &inputs);
        ssgi::probe::trace(commands, &inputs, pixel, 0..1, Some(direction))
    }

    /// One run of the custom shader, if there is one.
    pub fn record(&self, pixel: Pixel, run: u32) -> Option<Readback<Recording>> {
        Some(ssgi::recording::record(self.commands(), self.inputs().custom_shader()?, pixel, run))
    }

    pub fn sum(&self, pixel: Pixel) -> Readback<Option<PixelSum>> {
        composite::probe::sum(self.commands(), &self.inputs().settings, pixel)
    }

    pub fn shadow_test(&self, pixel: Pixel) -> Readback<Option<ShadowTest>> {
        shadow_test::shadow_test(self.commands(), self.inputs(), pixel)
    }

    /// None unless the distance field gives the chosen light's shadow.
    pub fn sphere_trace(&self, pixel: Pixel) -> Option<Readback<Option<SphereTrace>>> {
        self.inputs().traces_spheres().then(|| sdf::probe::sphere_trace(self.commands(), self.inputs(), pixel))
    }

    /// Gives a trace whichever of those two records drew its pixel's shadow.
    pub fn explain_shadow(&self, trace: PixelTrace) -> impl AsyncFnOnce() -> Result<PixelTrace> + Send + use<> {
        let (pixel, gpu) = (Pixel::under(trace.pixel.centre(), self.inputs().size), self.gpu().clone());
        let record = self.sphere_trace(pixel).ok_or_else(|| self.shadow_test(pixel));
        async move || {
            Ok(match record {
                Ok(spheres) => PixelTrace { sphere_trace: spheres.fetch(&gpu).await?, ..trace },
                Err(test) => PixelTrace { shadow: test.fetch(&gpu).await?, ..trace },
            })
        }
    }

    /// None unless the picture is stylised.
    pub fn style(&self, pixel: Pixel) -> Option<Readback<Option<PixelStyle>>> {
        self.has_run("style").then(|| toon::probe(self.commands(), pixel))
    }

    /// None unless they are switched on.
    pub fn particles(&self) -> Option<Readback<Vec<Particle>>> {
        self.has_run("particles").then(|| particles::read(self.commands()))
    }

    /// Of the light propagation volume.
    pub fn cells(&self, pixel: Pixel) -> Readback<Vec<VolumeCell>> {
        lpv::probe::cells(self.commands(), self.inputs(), pixel)
    }

    pub fn has_transfer(&self) -> bool {
        self.has_run("transfer") && self.has_run(prt::POINTS.name)
    }

    /// None until precomputed transfer lights the picture.
    pub fn transfer(&self, pixel: Pixel) -> Option<Readback<PixelTransfer>> {
        self.has_transfer().then(|| prt::probe(self.commands(), pixel))
    }

    /// The denoiser's weights for one pixel, when pixels have so many rays.
    pub fn weights(&self, pixel: Pixel, rays: u32) -> Readback<FilterWeights> {
        denoise::filter::weights(self.commands(), self.inputs(), pixel, rays)
    }

    /// How a pixel's first 256 rays are drawn.
    pub fn samples(&self, pixel: Pixel) -> Readback<Vec<Sample>> {
        ssgi::probe::samples(self.commands(), pixel)
    }

    /// All of a source's raw values, as they are now.
    pub fn keep(&self, source: &Source) -> Layer {
        let mut commands = self.commands();
        let layer = display::capture(&mut commands, self.inputs(), source, Crop::whole(source.size(self.inputs())));
        commands.submit();
        layer
    }

    /// Raw values, with alpha 0 where the source shows nothing.
    pub fn read(&self, source: &Source, crop: Crop) -> Readback<Rgba32FImage> {
        let mut commands = self.commands();
        let layer = display::capture(&mut commands, self.inputs(), source, crop);
        Readback::of_texture(commands, layer.0.texture())
    }

    /// All of a source's raw values, top to bottom, however many they are.
    pub fn read_in_bands(&self, source: &Source) -> impl Iterator<Item = Readback<Rgba32FImage>> {
        const BAND_ROWS: u32 = 512;
        let Size { width, height } = source.size(self.inputs());
        let band = move |top| Crop { corner: Pixel(0, top), size: Size::new(width, BAND_ROWS.min(height - top)) };
        (0..height).step_by(BAND_ROWS as usize).map(move |top| self.read(source, band(top)))
    }

    /// The target's colours, as the window shows them.
    pub fn capture(&self, target: &DisplayTarget) -> Readback<RgbaImage> {
        let canvas = Canvas::new(self.gpu(), target.crop.size);
        self.show(target, &canvas);
        Readback::of_texture(self.commands(), canvas.texture.texture())
    }

    /// The picture's nearest and farthest depths; both 0 if it is empty.
    pub fn depths(&self) -> Readback<[f32; 2]> {
        gbuffer::depth_range(self.commands())
    }

    /// Those of the custom shader, which there must be.
    pub fn faults(&self) -> Readback<ShaderFaults> {
        let commands = self.commands();
        let faults = commands.buffer("faults");
        Readback::of_buffers(commands, &[&faults], decode)
    }
}
