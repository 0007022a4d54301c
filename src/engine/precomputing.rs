//! Runs the techniques' precomputations, a few steps at a time.

use super::Engine;
use crate::render::{Needs, Precomputation};

/// Bounds one submission, for tiny grids.
const MOST_STEPS: u64 = 32;

impl Engine {
    /// The one that is under way, and the share of it that is done.
    pub fn precomputation(&self) -> Option<(&'static Precomputation, f32)> {
        let work = self.renderer.next_precomputation(self.needs)?;
        Some((work, self.renderer.steps_done(work) as f32 / (work.steps)(self.inputs()) as f32))
    }

    pub(super) fn awaits_a_precomputation(&self) -> bool {
        self.precomputation().is_some_and(|(work, _)| work.feeds_the_picture())
    }

    /// Submits steps worth about `budget` marched rays, and says how much.
    pub(super) fn precompute(&mut self, work: &Precomputation, budget: u64) -> u64 {
        let (before, all) = (self.renderer.steps_done(work), (work.steps)(self.inputs()));
        let cost = (work.step_cost)(self.inputs()).max(1);
        let after = all.min(before + (budget / cost).clamp(1, MOST_STEPS) as u32);
        (before..after).for_each(|_| self.renderer.precompute(work));
        // A watcher sees it as it goes, each time that it has come twice as far.
        let has_doubled = self.is_live && after.ilog2() > before.max(15).ilog2();
        if work.feeds_the_picture() && (after == all || has_doubled) {
            self.renderer.forget_coefficients();
            self.restart_from(work.feeds());
            self.renderer.keep_coefficients(self.needs.contains(Needs::COEFFICIENTS));
        }
        self.audit_revision.0 += 1;
        cost * u64::from(after - before)
    }
}
