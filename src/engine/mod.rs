//! What to render next. The window and the command line both drive this.

mod accumulation;
mod loading;
mod pacer;
mod probe;
#[cfg(test)]
mod tests;
mod watch;

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use image::Rgb32FImage;

pub use loading::{Loaded, Loading};
pub use pacer::Pacer;
pub use probe::Probe;
pub use watch::Watch;

use crate::gpu::Gpu;
use crate::render::{MAX_TRACED_RAYS, Renderer, Shot, View};
use crate::settings::{Sampling, Size, Stage};
use crate::trace::{Pixel, PixelTrace};
use accumulation::Accumulation;

/// Counts changes, so that an answer can say which state it belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

pub struct Engine {
    renderer: Renderer,
    frames: u32,
    accumulation: Accumulation,
    /// Changes whenever a trace would.
    rays_revision: Revision,
    /// Changes with any setting.
    shot_revision: Revision,
    /// Changes as rays accumulate, too.
    picture_revision: Revision,
}

impl Engine {
    /// Starts on a picture of `frames` frames.
    pub fn new(gpu: &Gpu, shot: Shot, frames: u32) -> Self {
        Self {
            renderer: Renderer::new(gpu, shot),
            frames,
            accumulation: Accumulation::default(),
            rays_revision: Revision::default(),
            shot_revision: Revision::default(),
            picture_revision: Revision::default(),
        }
    }

    /// Redoes only what the change makes stale. Accumulation goes on unless its rays would differ.
    pub fn set_shot(&mut self, shot: Shot, frames: u32) {
        let old = self.shot();
        let changes = old.settings.differences(&shot.settings).map(|spec| spec.invalidates);
        let last_frame_moved = frames != self.frames && !shot.settings.passes_accumulate;
        let other_changes = [
            (!Arc::ptr_eq(&old.scene, &shot.scene)).then_some(Stage::Scene),
            (old.size != shot.size).then_some(Stage::GBuffer),
            last_frame_moved.then_some(Stage::Bounce),
        ];
        let stale = changes.chain(other_changes.into_iter().flatten()).max();
        self.frames = frames;
        let Some(stale) = stale else { return };
        self.renderer.reshoot(shot, stale);
        self.shot_revision.0 += 1;
        self.picture_revision.0 += 1;
        if stale >= Stage::Bounce {
            self.accumulation = Accumulation::default();
            self.rays_revision.0 += 1;
        }
    }

    /// The numbers of the rays that each pixel of the finished picture holds.
    pub fn ray_numbers(&self) -> Range<u32> {
        let settings = &self.shot().settings;
        let last_frame = self.rays_of_frame(self.frames - 1);
        match settings.indirect_sampling {
            _ if !settings.passes_indirect => 0..0,
            // Every mirror ray is the same ray.
            Sampling::Mirror => 0..1,
            _ if settings.passes_accumulate => 0..last_frame.end,
            _ => last_frame,
        }
    }

    fn rays_of_frame(&self, frame: u32) -> Range<u32> {
        let settings = &self.shot().settings;
        let samples = if settings.passes_indirect { settings.indirect_samples } else { 0 };
        frame * samples..(frame + 1) * samples
    }

    /// How many rays every pixel has so far.
    pub fn rays_done(&self) -> u32 {
        self.accumulation.rays_done()
    }

    pub fn is_converged(&self) -> bool {
        self.rays_done() as usize >= self.ray_numbers().len()
    }

    /// Submits about `budget` more rays, counted over all pixels, and says how many.
    pub fn advance(&mut self, budget: u64) -> u64 {
        let size = self.shot().size;
        let slices = self.accumulation.next_slices(self.ray_numbers(), size, budget);
        if !slices.is_empty() {
            self.renderer.cast(&slices);
            self.picture_revision.0 += 1;
        }
        slices.iter().map(|slice| u64::from((slice.end_row - slice.first_row) * size.width)).sum()
    }

    /// Changes whenever the view would look different.
    pub fn revision_of(&self, view: &View) -> Revision {
        if view.needs_rays { self.picture_revision } else { self.shot_revision }
    }

    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    pub fn shot(&self) -> &Shot {
        self.renderer.shot()
    }

    pub fn gpu(&self) -> &Gpu {
        self.renderer.gpu()
    }
}

/// These wait for the GPU, so they are not for the window.
impl Engine {
    /// Casts all remaining rays, telling `progress` how many each pixel has.
    pub fn finish(&mut self, mut progress: impl FnMut(u32)) -> Result<()> {
        const RAYS_PER_WAIT: u64 = 1 << 19;
        while self.advance(RAYS_PER_WAIT) > 0 {
            self.gpu().wait()?;
            progress(self.rays_done());
        }
        self.gpu().wait()
    }

    /// All of a view's raw values.
    pub fn values(&self, view: &View) -> Result<Rgb32FImage> {
        const BAND_ROWS: u32 = 512;
        let size = view.size(self.shot());
        let mut values = Rgb32FImage::new(size.width, size.height);
        for top in (0..size.height).step_by(BAND_ROWS as usize) {
            let band = Size::new(size.width, BAND_ROWS.min(size.height - top));
            let rows = self.renderer.read(view, Pixel(0, top), band).wait(self.gpu())?;
            image::imageops::replace(&mut values, &rows, 0, top.into());
        }
        Ok(values)
    }

    /// All of one frame's rays from one pixel.
    pub fn trace(&self, pixel: Pixel, frame: u32) -> Result<PixelTrace> {
        let numbers = self.rays_of_frame(frame);
        let batch =
            |first: u32| self.renderer.trace(pixel, first..numbers.end.min(first + MAX_TRACED_RAYS)).wait(self.gpu());
        let mut trace = batch(numbers.start)?;
        for first in numbers.clone().step_by(MAX_TRACED_RAYS as usize).skip(1) {
            trace.rays.extend(batch(first)?.rays);
        }
        Ok(trace)
    }
}
