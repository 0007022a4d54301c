//! Which line to look at for a number that differs from the expected one.

use std::ops::Range;

use glam::Vec3;

use super::run::{Call, Role, Run};
use crate::debugger::agrees;
use crate::glsl::SiteKind;

/// A march has missed the expected hit if its own lies this much further along the ray, in scene units.
const MAX_OVERSHOOT: f32 = 0.3;
/// A vector is taken for a point of the ray if it is this close to the ray.
const MAX_DISTANCE_FROM_RAY: f32 = 0.01;

pub struct Blame {
    /// The entry whose line is to be looked at.
    pub entry: usize,
    /// An earlier entry at which the number was still right.
    pub right_until: Option<usize>,
}

impl From<usize> for Blame {
    fn from(entry: usize) -> Self {
        Self { entry, right_until: None }
    }
}

/// One ray's contribution, as the student has it and as it should be.
pub struct Contribution {
    pub yours: Vec3,
    pub expected: Vec3,
    /// The code may divide by this number of rays at any point.
    pub ray_count: f32,
    /// The expected sum of all the pixel's light.
    pub expected_total: Vec3,
}

impl Run {
    /// `entries` are those that are about no ray.
    pub(super) fn blame_direct(&self, entries: impl Iterator<Item = usize>, yours: Vec3, expected: Vec3) -> Blame {
        // Only `main` and the functions that it calls itself are likely to hold the whole product.
        let entries: Vec<_> = entries.filter(|&entry| self.depth(entry) <= 2 && self.vector(entry).is_some()).collect();
        let holding = |value| entries.iter().copied().find(|&entry| self.holds(entry, value));
        let last = entries.last().copied().unwrap_or(self.len() - 1);
        let Some(right) = holding(expected) else {
            let first_term = || self.calls.iter().map(Call::entry).find(|entry| entries.contains(entry));
            return holding(yours).or_else(first_term).unwrap_or(last).into();
        };
        if agrees(yours, expected) {
            return right.into();
        }
        Blame { entry: holding(yours).filter(|&wrong| wrong > right).unwrap_or(last), right_until: Some(right) }
    }

    /// `span` holds the entries that are about the march's ray.
    pub(super) fn blame_contribution(&self, march: &Call, span: Range<usize>, light: &Contribution) -> Blame {
        let is_the_callers = |&entry: &usize| self.depth(entry) <= self.depth(march.entry());
        let after_the_march = || (march.entry() + 1..span.end).filter(is_the_callers);
        let holds = |entry, value: Vec3| self.holds(entry, value) || self.holds(entry, value / light.ray_count);
        let holding = |value| after_the_march().find(|&entry| holds(entry, value));

        // The right value is never made: blame where the wrong one is, or else the first term of the product.
        let Some(right) = holding(light.expected) else {
            let is_a_term =
                |call: &&Call| call.role() != Role::March && (march.entry()..span.end).contains(&call.entry());
            let first_term = self.calls.iter().find(is_a_term).map(Call::entry);
            return holding(light.yours).or(first_term).or(after_the_march().next()).unwrap_or(march.entry()).into();
        };
        if agrees(light.yours, light.expected) {
            return right.into();
        }

        // Even the sum of all rays is right: blame what happens to the colour last.
        let mut rest = (march.entry()..self.len()).filter(is_the_callers);
        let right_total = rest.rfind(|&entry| self.holds(entry, light.expected_total));
        if let Some(total) = right_total.filter(|&entry| self.is_outside_loops(entry)) {
            return Blame { entry: self.len() - 1, right_until: Some(total) };
        }

        // The right value is spoilt later: by the next colour that lacks it, or else by the sum after the loop.
        let spoilt = after_the_march()
            .find(|&entry| entry > right && self.assigns_a_colour(entry) && !holds(entry, light.expected));
        let mut later = (right + 1..self.len()).filter(is_the_callers);
        let summed = || later.find(|&entry| self.assigns_a_colour(entry) && self.is_outside_loops(entry));
        Blame { entry: spoilt.or_else(summed).unwrap_or(right), right_until: Some(right) }
    }

    fn assigns_a_colour(&self, entry: usize) -> bool {
        self.site(entry).is_colour && self.site(entry).kind == SiteKind::Assignment
    }

    fn is_outside_loops(&self, entry: usize) -> bool {
        self.scopes(self.site_number(entry)).count() == 1
    }

    /// The test at which a march decided. If it went past the expected hit, that is the last test of the step that did.
    pub(super) fn blame_march(&self, march: &Call) -> usize {
        let way = march.direction.normalize();
        let is_missed = |hit: &Vec3| march.yours().is_none_or(|yours| (yours - *hit).dot(way) > MAX_OVERSHOOT);
        let passed = march.expected().filter(is_missed).and_then(|hit| self.last_test_of_step_past(march, hit));
        passed.or_else(|| self.last_test(self.own_entries(march))).unwrap_or(march.entry())
    }

    fn last_test_of_step_past(&self, march: &Call, hit: Vec3) -> Option<usize> {
        let origin = self.arguments(march.entry()).next().and_then(|entry| self.vector(entry)).unwrap_or_default();
        let way = march.direction.normalize();
        let is_past = |point: Vec3| {
            (point - hit).dot(way) > 0.0 && (point - origin).reject_from(way).length() < MAX_DISTANCE_FROM_RAY
        };
        let mut past = self.own_entries(march).skip_while(|&entry| !self.vector(entry).is_some_and(is_past));
        let loop_line = self.sites[self.site(past.next()?).scope?].line;
        self.last_test(past.take_while(|&entry| self.site(entry).line != loop_line))
    }

    /// The entries of a call, without those of the functions that it calls.
    fn own_entries(&self, call: &Call) -> impl Iterator<Item = usize> {
        self.inside(call.entry()).filter(|&entry| self.depth(entry) == self.depth(call.entry()) + 1)
    }

    fn last_test(&self, entries: impl Iterator<Item = usize>) -> Option<usize> {
        entries.filter(|&entry| self.site(entry).kind == SiteKind::Branch).last()
    }
}
