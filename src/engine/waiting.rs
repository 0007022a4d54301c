//! Driving the engine by waiting for the GPU, which the window never does.

use anyhow::Result;
use image::{Pixel as _, Rgb32FImage};

use super::Engine;
use crate::render::{MAX_TRACED_RAYS, Source, View};
use crate::settings::Size;
use crate::trace::{Crop, Pixel, PixelTrace};

const RAYS_PER_WAIT: u64 = 1 << 19;

impl Engine {
    /// Casts all remaining rays, telling `progress` how many each pixel has.
    pub fn finish(&mut self, mut progress: impl FnMut(u32)) -> Result<()> {
        while self.advance(RAYS_PER_WAIT) > 0 {
            self.gpu().wait()?;
            self.check_student()?;
            progress(self.rays_done());
        }
        self.gpu().wait()?;
        self.check_student()
    }

    /// Fails if one of their loops has been cut off.
    pub fn check_student(&self) -> Result<()> {
        let Some(student) = self.shot().student() else { return Ok(()) };
        self.renderer.trouble().wait(self.gpu())?.check(&student.submission.name)
    }

    /// Gathers the earlier bounces, which a trace's rays bring back.
    pub fn gather_earlier_bounces(&mut self) -> Result<()> {
        while self.earlier_bounces_left() > 0 && self.advance(RAYS_PER_WAIT) > 0 {
            self.gpu().wait()?;
        }
        Ok(())
    }

    /// All of a view's raw values.
    pub fn values(&self, view: &'static View) -> Result<Rgb32FImage> {
        const BAND_ROWS: u32 = 512;
        let size = view.size(self.shot());
        let mut values = Rgb32FImage::new(size.width, size.height);
        for top in (0..size.height).step_by(BAND_ROWS as usize) {
            let band = Crop { corner: Pixel(0, top), size: Size::new(size.width, BAND_ROWS.min(size.height - top)) };
            let rows = self.renderer.read(&Source::Live(view), band).wait(self.gpu())?;
            rows.enumerate_pixels().for_each(|(x, y, value)| values.put_pixel(x, top + y, value.to_rgb()));
        }
        Ok(values)
    }

    /// All of one frame's rays from one pixel.
    pub fn trace(&self, pixel: Pixel, frame: u32) -> Result<PixelTrace> {
        let mut numbers = self.rays_of_frame(frame);
        if self.shot().student().is_some() {
            numbers = self.renderer.trace(pixel, 0..1).wait(self.gpu())?.rays_of(numbers);
        }
        let batch =
            |first: u32| self.renderer.trace(pixel, first..numbers.end.min(first + MAX_TRACED_RAYS)).wait(self.gpu());
        let mut trace = batch(numbers.start)?;
        for first in numbers.clone().step_by(MAX_TRACED_RAYS as usize).skip(1) {
            trace.rays.extend(batch(first)?.rays);
        }
        Ok(trace)
    }
}
