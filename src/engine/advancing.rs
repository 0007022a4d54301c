//! Chooses the next piece of work, and submits it.

use super::Engine;
use super::accumulation::{Accumulation, TRACED_RAY_COST};
use crate::gpu::background;
use crate::render::{RayBatch, SHADOW_RAYS};
use crate::settings::Stage;

/// How many rays a pixel gathers each earlier bounce with. Every later ray averages over many
/// such pixels, so little of their noise shows.
const RAYS_PER_EARLIER_BOUNCE: u32 = 8;

impl Engine {
    /// Submits work worth about `budget` marched rays, counted over all pixels, and says how much.
    pub fn advance(&mut self, budget: u64) -> u64 {
        // A watcher first gets a rough picture with hard shadows, which is all that a moving camera has time for.
        let wants_a_ray = self.is_live
            && self.marches()
            && !self.awaits_a_precomputation()
            && self.picture.rays_done() == 0
            && !self.ray_numbers().is_empty();
        if self.is_gathering_soft_shadows() && !wants_a_ray {
            return self.gather_soft_shadows(budget);
        }
        let has_a_picture = self.picture.rays_done() > 0 || self.ray_numbers().is_empty();
        if let Some((work, _)) = self.precomputation().filter(|(work, _)| work.feeds_the_picture() || has_a_picture) {
            return self.precompute(work, budget);
        }
        let cost = self.inputs().ray_cost();
        let rays = self.cast(budget.div_ceil(cost), cost);
        self.denoise_if_due();
        cost * rays
    }

    fn gather_soft_shadows(&mut self, budget: u64) -> u64 {
        const MOST_POINTS: u64 = 8;
        let (before, cost) = (self.renderer.soft_shadow_points(), self.inputs().soft_shadow_cost());
        let count = ((budget / cost).clamp(1, MOST_POINTS) as u32).min(self.soft_shadow_points - before);
        self.renderer.gather_soft_shadows(count);
        let (is_done, has_doubled) =
            (!self.is_gathering_soft_shadows(), (before + count).ilog2() > before.max(3).ilog2());
        if is_done || (self.is_live && has_doubled) {
            self.renderer.light_surfaces();
            for revision in [&mut self.inputs_revision, &mut self.picture_revision, &mut self.audit_revision] {
                revision.0 += 1;
            }
        }
        if is_done {
            self.restart_from(Stage::Bounce);
        }
        cost * u64::from(count)
    }

    fn cast(&mut self, budget: u64, cost: u64) -> u64 {
        let (size, numbers) = (self.inputs().size, self.ray_numbers());
        if self.is_converged() {
            return 0;
        }
        let has_a_picture = self.picture.rays_done() > 0 || numbers.is_empty() || !self.marches();
        if let Some(shadow_rays) =
            self.shadow_rays.as_mut().filter(|rays| rays.rays_done() < SHADOW_RAYS && has_a_picture)
        {
            let batches = shadow_rays.next_batches(0..SHADOW_RAYS, size, budget, TRACED_RAY_COST);
            if background::separately(|| self.renderer.cast_shadow_rays(&batches)).is_none() {
                *shadow_rays = Accumulation::default();
            }
            self.audit_revision.0 += 1;
            return RayBatch::rays_in(&batches, size);
        }
        let is_earlier_bounce = self.earlier_bounces_left() > 0;
        let (audited, is_finished) = (self.audited_numbers(), self.picture.rays_done() as usize >= numbers.len());
        let due = if is_finished { audited.len() as u32 } else { self.picture.rays_done() };
        let is_lagging = |audit: &&mut Accumulation| audit.rays_done() < due;
        if let Some(audit) = self.audit.as_mut().filter(is_lagging).filter(|_| !is_earlier_bounce) {
            let batches = audit.next_batches(audited, size, budget.div_ceil(TRACED_RAY_COST), TRACED_RAY_COST * cost);
            if background::separately(|| self.renderer.audit(&batches)).is_none() {
                self.restart_audit();
            }
            self.audit_revision.0 += 1;
            return TRACED_RAY_COST * RayBatch::rays_in(&batches, size);
        }

        // The first ray covers the whole picture at once, so that a moving camera never shows half of one.
        let budget = if cost <= 4 && self.picture.rays_done() == 0 { budget.max(size.area().into()) } else { budget };
        let numbers = if is_earlier_bounce { 0..RAYS_PER_EARLIER_BOUNCE } else { numbers };
        let batches = self.picture.next_batches(numbers, size, budget, cost);
        self.renderer.cast(&batches);
        self.picture_revision.0 += 1;
        self.audit_revision.0 += 1;
        if is_earlier_bounce && self.picture.rays_done() == RAYS_PER_EARLIER_BOUNCE {
            self.renderer.feed_back();
            (self.picture, self.fed_back) = (Accumulation::default(), self.fed_back + 1);
            self.rays_revision.0 += 1;
        }
        RayBatch::rays_in(&batches, size)
    }
}
