//! Which line to look at for a number. The values are followed, since the code itself may take any form.

use std::ops::Range;

use glam::Vec3;

use super::comparison::agrees;
use super::{Call, Recording, Role, SiteKind};

impl Recording {
    /// Whether an entry sets a vector to this value, or adds it.
    fn holds(&self, entry: usize, value: Vec3) -> bool {
        const LOOK_BACK: usize = 20_000;
        let site = self.site(entry);
        let Some(now) = self.vector(entry).filter(|_| matches!(site.kind, SiteKind::Assignment | SiteKind::Return))
        else {
            return false;
        };
        let is_same_variable =
            |&other: &usize| self.depth(other) == self.depth(entry) && self.site(other).name == site.name;
        let before = || self.vector((entry.saturating_sub(LOOK_BACK)..entry).rfind(is_same_variable)?);
        let is_telling = value.abs().max_element() > 1e-3 || value.is_nan();
        let is_it = |found: Vec3| agrees(found, value) || (found.is_nan() && value.is_nan());
        is_telling && (is_it(now) || (site.is_colour && before().is_some_and(|before| is_it(now - before))))
    }

    /// The first assignment of this very value.
    pub(super) fn first_holding(&self, entries: Range<usize>, value: Vec3) -> Option<usize> {
        let is_it = |entry| {
            self.site(entry).kind == SiteKind::Assignment
                && self.vector(entry).is_some_and(|it| it.abs_diff_eq(value, 1e-6))
        };
        entries.into_iter().find(|&entry| is_it(entry))
    }

    fn right_until(&self, entry: usize) -> String {
        format!(
            " {}",
            tr!("It is still right on line %{line}, so look at what happens after that.", line = self.site(entry).line)
        )
    }

    /// Also gives a remark.
    pub(super) fn blame_direct(
        &self,
        entries: impl Iterator<Item = usize>,
        yours: Vec3,
        expected: Vec3,
    ) -> (usize, String) {
        let entries: Vec<_> = entries.filter(|&entry| self.depth(entry) <= 2 && self.vector(entry).is_some()).collect();
        let holding = |value| entries.iter().copied().find(|&entry| self.holds(entry, value));
        let last = entries.last().copied().unwrap_or(self.len() - 1);
        let first_term = || self.calls.iter().map(|call| call.entry).find(|entry| entries.contains(entry));
        match holding(expected) {
            Some(right) if agrees(yours, expected) => (right, String::new()),
            Some(right) => (holding(yours).filter(|&wrong| wrong > right).unwrap_or(last), self.right_until(right)),
            None => (holding(yours).or_else(first_term).unwrap_or(last), String::new()),
        }
    }

    /// Likewise. The code may divide by the `count` of rays at any point. `pixel` is the expected sum of all its light.
    pub(super) fn blame_ray(
        &self,
        march: &Call,
        span: Range<usize>,
        [yours, expected]: [Vec3; 2],
        count: f32,
        pixel: Vec3,
    ) -> (usize, String) {
        let is_callers = |&entry: &usize| self.depth(entry) <= self.depth(march.entry);
        let after = || (march.entry + 1..span.end).filter(is_callers);
        let holding = |value: Vec3| after().find(|&entry| self.holds(entry, value) || self.holds(entry, value / count));
        let is_sum = |&entry: &usize| {
            let site = self.site(entry);
            site.is_colour && site.kind == SiteKind::Assignment && self.scopes(self.site_number(entry)).count() == 1
        };
        let summed_rightly = || (march.entry..self.len()).filter(is_callers).rfind(|&entry| self.holds(entry, pixel));
        match holding(expected) {
            Some(right) if agrees(yours, expected) => (right, String::new()),
            Some(_)
                if let Some(right) =
                    summed_rightly().filter(|&entry| self.scopes(self.site_number(entry)).count() == 1) =>
            {
                (self.len() - 1, self.right_until(right))
            }
            Some(right) => {
                let wrong = after().filter(|&entry| entry > right).find(|&entry| {
                    self.site(entry).is_colour
                        && self.site(entry).kind == SiteKind::Assignment
                        && !self.holds(entry, expected)
                        && !self.holds(entry, expected / count)
                });
                let summed = || (right + 1..self.len()).filter(is_callers).find(is_sum);
                (wrong.or_else(summed).unwrap_or(right), self.right_until(right))
            }
            None => {
                let term = self
                    .calls
                    .iter()
                    .find(|call| call.role != Role::March && (march.entry..span.end).contains(&call.entry));
                (
                    holding(yours).or(term.map(|call| call.entry)).or(after().next()).unwrap_or(march.entry),
                    String::new(),
                )
            }
        }
    }

    /// Where the march decided. If it went past the expected hit, that is the last test of the step that did.
    pub(super) fn blame_march(&self, march: &Call, inside: Range<usize>) -> usize {
        let origin = self.arguments(march.entry).next().and_then(|entry| self.vector(entry)).unwrap_or_default();
        let way = march.direction.normalize();
        let is_own = |&entry: &usize| self.depth(entry) == self.depth(march.entry) + 1;
        let passes = |hit: Vec3| {
            let is_past =
                |point: Vec3| (point - hit).dot(way) > 0.0 && (point - origin).reject_from(way).length() < 0.01;
            let mut own = inside.clone().filter(is_own).skip_while(|&entry| !self.vector(entry).is_some_and(is_past));
            let first = own.next()?;
            let loop_line = self.sites[self.site(first).scope?].line;
            let turn = own.take_while(|&entry| self.site(entry).line != loop_line);
            turn.filter(|&entry| self.site(entry).kind == SiteKind::Branch).last()
        };
        let is_missed = |hit: &Vec3| march.yours.is_none_or(|yours| (yours - *hit).dot(way) > 0.3);
        let decision = || inside.clone().filter(is_own).rfind(|&entry| self.site(entry).kind == SiteKind::Branch);
        march.expected.filter(is_missed).and_then(passes).or_else(decision).unwrap_or(march.entry)
    }
}
