//! Keeps the chosen pixel's trace and its bounce light up to date, without ever waiting.

use std::ops::Range;

use anyhow::Result;
use glam::Vec3;
use image::Rgb32FImage;

use super::{Engine, Revision};
use crate::gpu::Readback;
use crate::settings::Size;
use crate::trace::{Pixel, PixelTrace};

/// A readback that is made again whenever its question changes, one at a time.
struct Standing<Question, Answer> {
    asked: Option<Question>,
    pending: Option<Readback<Answer>>,
}

impl<Question, Answer> Default for Standing<Question, Answer> {
    fn default() -> Self {
        Self { asked: None, pending: None }
    }
}

impl<Question: PartialEq, Answer> Standing<Question, Answer> {
    fn update(&mut self, question: Question, ask: impl FnOnce() -> Readback<Answer>) -> Result<Option<Answer>> {
        let answer = Readback::take_if_ready(&mut self.pending).transpose()?;
        if self.pending.is_none() && self.asked.as_ref() != Some(&question) {
            (self.asked, self.pending) = (Some(question), Some(ask()));
        }
        Ok(answer)
    }
}

#[derive(Default)]
pub struct Probe {
    rays: Standing<(Revision, Pixel, Range<u32>), PixelTrace>,
    texel: Standing<(Revision, Pixel), Rgb32FImage>,
    /// The latest to arrive. It stays until the next does, so that panels do not flicker.
    pub trace: Option<PixelTrace>,
    /// The pixel's value in the `indirect` view.
    pub indirect: Vec3,
}

impl Probe {
    /// Asks about this pixel's rays if need be.
    pub fn update(&mut self, engine: &Engine, pixel: Pixel, numbers: Range<u32>) -> Result<()> {
        let (renderer, view) = (engine.renderer(), "indirect".parse()?);
        let read_texel = || renderer.read(view, pixel, Size::new(1, 1));
        if let Some(texel) = self.texel.update((engine.picture_revision, pixel), read_texel)? {
            self.indirect = texel.get_pixel(0, 0).0.into();
        }
        let question = (engine.rays_revision, pixel, numbers.clone());
        if let Some(trace) = self.rays.update(question, || renderer.trace(pixel, numbers))? {
            self.trace = Some(trace);
        }
        Ok(())
    }

    pub fn is_waiting(&self) -> bool {
        self.rays.pending.is_some() || self.texel.pending.is_some()
    }
}
