//! The one pixel, ray and step that every panel is about.

use std::cmp::Ordering;
use std::ops::Range;

use glam::Vec3;

use crate::settings::Size;
use crate::trace::{Pixel, PixelTrace, Ray, Spot, Verdict};

/// How many rays are listed and drawn at once.
pub const PAGE: u32 = 16;

#[derive(Clone, Copy, Default)]
pub struct Selection {
    spot: Spot,
    /// Whether the user chose the pixel, and not the scene or a file.
    pub is_picked: bool,
    pub page: u32,
    ray: Option<u32>,
    /// The current step, where None is the last.
    step: Option<usize>,
}

impl Selection {
    pub fn at(spot: Spot) -> Self {
        Self { spot, ..Self::default() }
    }

    pub fn picked(spot: Spot) -> Self {
        Self { is_picked: true, ..Self::at(spot) }
    }

    pub fn pixel(&self, size: Size) -> Pixel {
        self.spot.pixel(size)
    }

    /// This page's share of a pixel's rays.
    pub fn page_of(&self, numbers: Range<u32>) -> Range<u32> {
        let last_page = (numbers.len() as u32).saturating_sub(1) / PAGE;
        let first = numbers.start + self.page.min(last_page) * PAGE;
        first..numbers.end.min(first + PAGE)
    }

    /// Until one is chosen: the ray that `sought` harms most, or else the brightest correct hit.
    pub fn ray<'a>(&self, trace: &'a PixelTrace, sought: Option<Verdict>) -> Option<&'a Ray> {
        let interest = |ray: &Ray| match ray.truth.as_ref().filter(|_| sought.is_some() && ray.verdict == sought) {
            Some(truth) => (2, (ray.contribution + truth.contribution).element_sum()),
            None => (
                u8::from(ray.verdict == Some(Verdict::RightHit) && ray.radiance != Vec3::ZERO),
                ray.contribution.element_sum(),
            ),
        };
        let chosen = trace.rays.iter().find(|ray| Some(ray.number) == self.ray);
        chosen.or_else(|| {
            trace.rays.iter().rev().max_by(|a, b| interest(a).partial_cmp(&interest(b)).unwrap_or(Ordering::Equal))
        })
    }

    pub fn step(&self, ray: &Ray) -> usize {
        let last = ray.steps.len().saturating_sub(1);
        self.step.map_or(last, |step| step.min(last))
    }

    /// The step that playing shows next, and for how many seconds if it is not the last. Any march takes a few seconds.
    pub fn after_playing(&self, ray: &Ray, is_starting: bool) -> (usize, Option<f64>) {
        const MAX_SHOWN: usize = 80;
        let (count, now) = (ray.steps.len().max(1), self.step(ray));
        let next = if is_starting && now + 1 == count { 0 } else { (now + count.div_ceil(MAX_SHOWN)).min(count - 1) };
        (next, (next + 1 < count).then(|| (6.0 / count.min(MAX_SHOWN) as f64).min(0.4)))
    }

    pub fn choose_ray(&mut self, number: u32) {
        (self.ray, self.step) = (Some(number), None);
    }

    /// The ray and the step, where the user has chosen them.
    pub fn chosen(&self) -> (Option<u32>, Option<usize>) {
        (self.ray, self.step)
    }

    pub fn turn_to_ray(&mut self, number: u32) {
        self.turn_to(number / PAGE);
        self.choose_ray(number);
    }

    pub fn choose_step(&mut self, step: usize) {
        self.step = Some(step);
    }

    pub fn turn_to(&mut self, page: u32) {
        *self = Self { page, ray: None, step: None, ..*self };
    }
}
