//! Keeps the chosen pixel's trace, its bounce light and the picture's explanation up to date, without ever waiting.

use std::ops::Range;

use anyhow::Result;
use glam::Vec3;
use image::Rgb32FImage;

use super::{Engine, Revision};
use crate::gpu::Readback;
use crate::settings::Size;
use crate::trace::{Explanation, Pixel, PixelTrace};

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
    summary: Standing<(Revision, u32), Option<Explanation>>,
    /// The latest to arrive. It stays until the next does, so that panels do not flicker.
    pub trace: Option<PixelTrace>,
    /// The pixel's value in the `indirect` view.
    pub indirect: Vec3,
    pub explanation: Option<Explanation>,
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
        self.update_explanation(engine)
    }

    fn update_explanation(&mut self, engine: &Engine) -> Result<()> {
        let Some(rays) = engine.rays_audited().filter(|_| engine.shot().tracing.is_ready()) else {
            (self.summary, self.explanation) = (Standing::default(), None);
            return Ok(());
        };
        // Summing costs about as much as a ray, and the sums soon stop moving.
        let milestone = if engine.is_converged() { rays } else { rays.checked_ilog2().map_or(0, |power| 1 << power) };
        if let Some(explanation) =
            self.summary.update((engine.rays_revision, milestone), || engine.renderer().explain())?
        {
            self.explanation = explanation.or(self.explanation.take().filter(|_| !engine.is_converged()));
        }
        Ok(())
    }

    pub fn is_waiting(&self) -> bool {
        self.rays.pending.is_some() || self.texel.pending.is_some() || self.summary.pending.is_some()
    }
}
