//! What to render next. The window and the command line both drive this.

mod accumulation;
mod assets;
mod baking;
mod cached_query;
mod comparison;
mod convergence;
mod loading;
mod measure;
mod pacer;
mod picture_file;
mod precomputing;
mod probe;
mod queries;
#[cfg(test)]
mod tests;
mod throughput;
mod waiting;
mod warmup;

use std::mem::discriminant;
use std::ops::Range;
use std::sync::Arc;

pub use accumulation::Accumulation;
pub use assets::load_assets;
pub use baking::bake;
pub use comparison::{COMPARED_PIXELS, CONTENDERS, Contender, Measured, compare, time};
pub use convergence::{Curve, ErrorMeter, PLOTTED_RAYS};
pub use loading::Loaded;
pub use measure::Statistics;
pub use pacer::Pacer;
pub use picture_file::{encode_png, stack, write_exr, write_png};
pub use probe::{Debugged, Probe};
pub use queries::Queries;
pub use warmup::warm_up_custom_shader;

use crate::gpu::{Gpu, background};
use crate::render::{FrameInputs, Needs, PRECOMPUTATIONS, RayBatch, Renderer, SHADOW_RAYS};
use crate::settings::{MarchMethod, Sampling, Stage};
use accumulation::TRACED_RAY_COST;

/// Counts changes, so that an answer can say which state it belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

/// How many rays a pixel gathers each earlier bounce with. Every later ray averages over many
/// such pixels, so little of their noise shows.
const RAYS_PER_EARLIER_BOUNCE: u32 = 8;

pub struct Engine {
    renderer: Renderer,
    frames: u32,
    /// How many points of each area lamp the finished picture has.
    soft_shadow_points: u32,
    needs: Needs,
    /// Whether someone is watching: then the picture is denoised on the way, and keeps history when the camera moves.
    is_live: bool,
    /// How many earlier bounces have been gathered and fed back.
    fed_back: u32,
    picture: Accumulation,
    /// Only while something needs it.
    audit: Option<Accumulation>,
    /// Likewise.
    shadow_rays: Option<Accumulation>,
    /// Changes whenever a trace would.
    rays_revision: Revision,
    /// Changes with any setting.
    inputs_revision: Revision,
    /// These two change as rays accumulate, too.
    picture_revision: Revision,
    audit_revision: Revision,
}

impl Engine {
    /// Starts on a picture of `frames` frames.
    pub fn new(gpu: &Gpu, inputs: FrameInputs, frames: u32) -> Self {
        Self {
            soft_shadow_points: inputs.soft_shadow_points(frames),
            renderer: Renderer::new(gpu, inputs),
            frames,
            needs: Needs::RAYS,
            fed_back: 0,
            is_live: false,
            picture: Accumulation::default(),
            audit: None,
            shadow_rays: None,
            rays_revision: Revision::default(),
            inputs_revision: Revision::default(),
            picture_revision: Revision::default(),
            audit_revision: Revision::default(),
        }
    }

    pub fn live(self) -> Self {
        Self { is_live: true, ..self }
    }

    /// Takes over another engine's picture. No answer about the old one passes for one about the new.
    pub fn replace_with(&mut self, other: Self) {
        let old = std::mem::replace(self, other);
        self.rays_revision.0 = old.rays_revision.0 + 1;
        self.inputs_revision.0 = old.inputs_revision.0 + 1;
        self.picture_revision.0 = old.picture_revision.0 + 1;
        self.audit_revision.0 = old.audit_revision.0 + 1;
    }

    /// Redoes only what the change makes stale. Accumulation goes on unless its rays would differ.
    pub fn set_inputs(&mut self, inputs: FrameInputs, frames: u32) {
        let old = self.inputs();
        let changes = old.settings.differences(&inputs.settings).map(|spec| spec.invalidates);
        let last_frame_moved = frames != self.frames && !inputs.settings.passes_accumulate;
        let tracing_changed = discriminant(&old.tracing) != discriminant(&inputs.tracing);
        let other_light = old.chosen_lamp() != inputs.chosen_lamp();
        let other_changes = [
            (self.renderer.soft_shadow_points() > inputs.soft_shadow_points(frames)).then_some(Stage::GBuffer),
            (!Arc::ptr_eq(&old.scene, &inputs.scene)).then_some(Stage::Scene),
            (old.size != inputs.size).then_some(Stage::GBuffer),
            (last_frame_moved || (frames != self.frames && self.picture.is_out_of_order())).then_some(Stage::Bounce),
            (!old.assets.are(&inputs.assets)).then_some(Stage::GBuffer),
            tracing_changed.then_some(Stage::Display),
        ];
        let stale = changes.chain(other_changes.into_iter().flatten()).max();
        let keeps_history = self.is_live && inputs.settings.keeps_history() && inputs.differs_by_view_alone(old);
        (self.frames, self.soft_shadow_points) = (frames, inputs.soft_shadow_points(frames));
        let Some(stale) = stale else { return self.denoise_if_due() };
        if keeps_history && stale >= Stage::Bounce {
            self.renderer.update_with_history(inputs, stale, self.picture.rays_done());
            // The same rays again would add nothing to their history.
            (self.picture, self.fed_back) = (self.picture.following(), 0);
        } else {
            self.renderer.update(inputs, stale);
            if stale >= Stage::Bounce {
                (self.picture, self.fed_back) = (Accumulation::default(), 0);
            }
        }
        for revision in [&mut self.inputs_revision, &mut self.picture_revision, &mut self.audit_revision] {
            revision.0 += 1;
        }
        if stale >= Stage::Bounce || tracing_changed {
            self.rays_revision.0 += 1;
            self.restart_audit();
            self.restart_shadow_rays();
        } else if other_light {
            self.rays_revision.0 += 1;
            self.restart_shadow_rays();
        }
        self.denoise_if_due();
    }

    fn denoise_if_due(&mut self) {
        let rays = self.picture.rays_done();
        if self.is_due_for_denoising(rays, self.renderer.rays_filtered()) {
            self.renderer.denoise(rays);
            self.picture_revision.0 += 1;
            self.audit_revision.0 += 1;
        }
        let rays = self.rays_audited().filter(|_| self.needs.contains(Needs::DENOISED_TRUTH)).unwrap_or(0);
        if self.is_due_for_denoising(rays, self.renderer.true_rays_filtered()) {
            self.renderer.denoise_truth(rays);
            self.audit_revision.0 += 1;
        }
    }

    /// At the last ray, and for a watcher whenever the rays have grown by half, since less would not show.
    fn is_due_for_denoising(&self, rays: u32, filtered: Option<u32>) -> bool {
        let is_last = rays as usize >= self.ray_numbers().len() && self.earlier_bounces_left() == 0;
        let has_grown = filtered.is_none_or(|before| rays < before || 2 * rays >= 3 * before);
        self.inputs().settings.denoises()
            && rays > 0
            && filtered != Some(rays)
            && (is_last || (self.is_live && has_grown))
    }

    /// Like [`Self::set_inputs`], but starts again if the picture already has more than so many frames.
    pub fn set_inputs_exactly(&mut self, inputs: FrameInputs, frames: u32) {
        self.set_inputs(inputs, frames);
        if self.rays_in_picture() as usize > self.ray_numbers().len() {
            self.renderer.update(self.inputs().clone(), Stage::Bounce);
            (self.picture, self.fed_back) = (Accumulation::default(), 0);
            self.restart_audit();
        }
    }

    /// Draws everything again, after a pass has been left out.
    pub fn restart(&mut self) {
        self.restart_from(Stage::Scene);
    }

    fn restart_from(&mut self, stale: Stage) {
        self.renderer.update(self.inputs().clone(), stale);
        (self.picture, self.fed_back) = (Accumulation::default(), 0);
        for revision in [&mut self.inputs_revision, &mut self.picture_revision, &mut self.rays_revision] {
            revision.0 += 1;
        }
        self.restart_audit();
        self.restart_shadow_rays();
    }

    /// Work that nothing needs is not done.
    pub fn set_needs(&mut self, needs: Needs) {
        self.needs = needs;
        if self.wants_audit() != self.audit.is_some() {
            self.restart_audit();
        }
        if self.wants_shadow_rays() != self.shadow_rays.is_some() {
            self.restart_shadow_rays();
        }
        if self.renderer.keep_variable(needs.contains(Needs::VARIABLE))
            | self.renderer.keep_coefficients(needs.contains(Needs::COEFFICIENTS))
        {
            self.inputs_revision.0 += 1;
            self.audit_revision.0 += 1;
        }
        self.denoise_if_due();
    }

    pub fn needs(&self) -> Needs {
        self.needs
    }

    fn wants_audit(&self) -> bool {
        self.needs.contains(Needs::TALLIES) && self.inputs().can_meet(Needs::AUDIT).is_ok()
    }

    fn wants_shadow_rays(&self) -> bool {
        self.needs.contains(Needs::SHADOW_RAYS) && self.inputs().tracing.is_ready()
    }

    fn restart_shadow_rays(&mut self) {
        self.shadow_rays = self.wants_shadow_rays().then(Accumulation::default);
        self.renderer.reset_shadow_rays(self.shadow_rays.is_some());
        self.audit_revision.0 += 1;
    }

    fn restart_audit(&mut self) {
        self.audit = self.wants_audit().then(Accumulation::default);
        self.renderer.reset_audit(self.audit.is_some());
        self.audit_revision.0 += 1;
    }

    /// The numbers of the rays that each pixel of the finished picture holds.
    pub fn ray_numbers(&self) -> Range<u32> {
        let settings = &self.inputs().settings;
        let last_frame = self.rays_of_frame(self.frames - 1);
        match settings.sampling() {
            _ if !settings.passes_indirect => 0..0,
            // Every mirror ray is the same ray.
            Sampling::Mirror if self.inputs().custom_shader().is_none() => 0..1,
            _ if settings.passes_accumulate => 0..last_frame.end,
            _ => last_frame,
        }
    }

    fn rays_of_frame(&self, frame: u32) -> Range<u32> {
        let settings = &self.inputs().settings;
        match settings.fixed_samples() {
            _ if !settings.passes_indirect => 0..0,
            Some(count) => 0..count,
            None => frame * settings.indirect_samples..(frame + 1) * settings.indirect_samples,
        }
    }

    /// Those of the rays that are judged. A technique that has no noise is held against a truth that has.
    fn audited_numbers(&self) -> Range<u32> {
        let numbers = self.ray_numbers();
        let is_fixed = self.inputs().settings.fixed_samples().is_some() && !numbers.is_empty();
        if is_fixed { 0..self.frames.next_multiple_of(numbers.end) } else { numbers }
    }

    fn is_auditing(&self) -> bool {
        self.rays_audited().is_some_and(|rays| (rays as usize) < self.audited_numbers().len())
    }

    /// Whether there is work to do before the picture's own rays can start.
    pub fn is_preparing(&self) -> bool {
        self.earlier_bounces_left() > 0 || self.is_gathering_soft_shadows() || self.awaits_a_precomputation()
    }

    /// How many rays every pixel has so far, in all that is needed.
    pub fn rays_done(&self) -> u32 {
        if self.is_preparing() { 0 } else { self.picture.rays_done().min(self.rays_audited().unwrap_or(u32::MAX)) }
    }

    pub fn share_done(&self) -> f32 {
        (self.rays_done() as f32 / self.ray_numbers().len().max(1) as f32).min(1.0)
    }

    /// How many rays every pixel of the `indirect` view is the mean of.
    pub fn rays_in_picture(&self) -> u32 {
        self.picture.rays_done()
    }

    pub fn rays_audited(&self) -> Option<u32> {
        self.audit.as_ref().map(Accumulation::rays_done)
    }

    /// The bounces that are still to be gathered before the picture's own rays can start.
    pub fn earlier_bounces_left(&self) -> u32 {
        let settings = &self.inputs().settings;
        let feeds_back = settings.passes_indirect && settings.march_method != MarchMethod::Raytraced;
        if feeds_back { self.inputs().bounces() - 1 - self.fed_back } else { 0 }
    }

    /// Rays bring back the direct light, so its shadows are finished before the picture's own rays start.
    pub fn is_gathering_soft_shadows(&self) -> bool {
        self.renderer.soft_shadow_points() < self.soft_shadow_points
    }

    pub fn is_casting_shadow_rays(&self) -> bool {
        self.shadow_rays.as_ref().is_some_and(|rays| rays.rays_done() < SHADOW_RAYS)
    }

    fn marches(&self) -> bool {
        self.needs.contains(Needs::RAYS) && self.inputs().can_meet(Needs::RAYS).is_ok()
    }

    /// Whether there is nothing more that can be done.
    pub fn is_converged(&self) -> bool {
        !self.is_gathering_soft_shadows()
            && !self.is_casting_shadow_rays()
            && self.precomputation().is_none()
            && (!self.marches() || (self.rays_done() as usize >= self.ray_numbers().len() && !self.is_auditing()))
    }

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

    /// Changes with any setting, and while rays gather, each time that their count has doubled.
    /// It paces measurements that cost too much to repeat at every ray.
    pub fn milestone(&self, needs: Needs) -> (Revision, Revision, u32) {
        let rays = match needs {
            _ if needs.contains(Needs::TRUE_TRANSFER) => {
                PRECOMPUTATIONS.iter().map(|work| self.renderer.steps_done(work)).sum()
            }
            _ if needs.contains(Needs::SHADOW_RAYS) => self.shadow_rays.as_ref().map_or(0, Accumulation::rays_done),
            _ if needs.contains(Needs::TALLIES) => self.rays_audited().unwrap_or(0),
            _ if needs.contains(Needs::RAYS) => self.rays_in_picture(),
            _ => 0,
        };
        let is_last = match needs {
            _ if needs.contains(Needs::TRUE_TRANSFER) => self.precomputation().is_none(),
            _ if needs.contains(Needs::TALLIES) => !self.is_auditing(),
            _ => rays as usize >= self.ray_numbers().len() && !needs.contains(Needs::SHADOW_RAYS),
        };
        (
            self.inputs_revision,
            self.rays_revision,
            if is_last { rays } else { rays.checked_ilog2().map_or(0, |power| 1 << power) },
        )
    }

    /// Changes whenever a view with these needs would look different.
    pub fn revision(&self, needs: Needs) -> Revision {
        match needs {
            _ if needs.exceeds_the_picture() => self.audit_revision,
            _ if needs.contains(Needs::RAYS) => self.picture_revision,
            _ => self.inputs_revision,
        }
    }

    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    pub fn inputs(&self) -> &FrameInputs {
        self.renderer.inputs()
    }

    pub fn gpu(&self) -> &Gpu {
        self.renderer.gpu()
    }
}
