//! What to render next. The window and the command line both drive this.

mod accumulation;
mod advancing;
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
mod status;
#[cfg(test)]
mod tests;
mod throughput;
mod waiting;
mod warmup;

use std::mem::discriminant;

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
pub use status::Revision;
pub use warmup::warm_up_custom_shader;

use crate::gpu::Gpu;
use crate::render::{FrameInputs, Needs, Renderer};
use crate::settings::Stage;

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
