//! The frame's recipe.

use super::core::batch::RayBatch;
use super::core::gbuffer;
use super::inputs::FrameInputs;
use super::lights::sun::cascades::Cascades;
use super::lights::{lamps, sun, traced};
use super::renderer::Renderer;
use super::scene::visibility;
use super::techniques::{self, denoise, prt, ssgi};
use super::{composite, lights, materials};
use crate::gpu::Gpu;
use crate::settings::Stage;

impl Renderer {
    pub fn new(gpu: &Gpu, inputs: FrameInputs) -> Self {
        let mut renderer = Self::with_nothing_drawn(gpu, inputs);
        renderer.draw_from(Stage::Scene);
        renderer
    }

    /// Moves on to inputs that differ from the last ones from the `stale` stage onward.
    pub fn update(&mut self, inputs: FrameInputs, stale: Stage) {
        let keeps_shadows = Cascades::of(&inputs) == Cascades::of(self.inputs());
        self.forget_stale_precomputations(&inputs, stale);
        if inputs.size != self.inputs().size {
            self.discard_all_but(&["objects", "shadow", "lamp-shadow"]);
        }
        if stale >= Stage::Bounce || inputs.settings.picture_variable != self.inputs().settings.picture_variable {
            self.discard("variable");
        }
        self.set_inputs(inputs);
        if !keeps_shadows && stale < Stage::Shadow {
            self.run("shadow", sun::shadow_map::draw);
        }
        self.draw_from(if keeps_shadows { stale } else { stale.max(Stage::GBuffer) });
    }

    /// Draws all that comes before the bounce's rays, from the stage that has gone stale onward.
    fn draw_from(&mut self, stale: Stage) {
        let settings = self.inputs().settings.clone();
        let has_ambient = self.inputs().light_plan().has_ambient();
        let has_lamps = self.inputs().has_lamps();
        if stale >= Stage::Shadow {
            self.run_untimed("objects", visibility::upload_hidden);
            self.run("shadow", sun::shadow_map::draw);
        }
        if stale >= Stage::Shadow || has_lamps != self.has_run("lamp-shadow") {
            self.run_if(has_lamps, "lamp-shadow", lamps::shadow_maps::draw);
        }
        if stale >= Stage::GBuffer {
            self.soft_shadow_points = 0;
            self.forget_coefficients();
            self.discard("soft-shadows");
            self.run("gbuffer", gbuffer::draw);
            self.run_if(has_lamps, "lamp-tiles", lamps::shading::cull);
            self.run("visibility", lights::find_visibility);
            self.run_if(settings.is_baked(), "lightmap-uv", techniques::baked::draw_lightmap_uvs);
        }
        if stale >= Stage::GBuffer || settings.picture_antialias != self.has_run("antialias") {
            self.run_if(settings.picture_antialias, "antialias", techniques::antialias::find_blends);
        }
        if settings.scatters_again() != self.has_run("kulla-conty") {
            self.run_if(settings.scatters_again(), "kulla-conty", materials::kulla_conty::tabulate);
        }
        if stale >= Stage::GBuffer || has_ambient != self.has_run("finish") {
            self.run_if(has_ambient, "finish", gbuffer::draw_materials);
            self.run_if(settings.is_principled(), "principled", materials::disney::draw_parameters);
            self.light_surfaces();
        }
        if stale >= Stage::Bounce {
            self.discard("feedback");
            self.run_untimed("indirect", ssgi::gather::forget_rays);
            self.run("pyramid", ssgi::pyramid::build);
            self.run_if(techniques::ssao::is_chosen(&settings), "occlusion", techniques::ssao::find_occlusion);
            self.run_if(self.has_run(prt::POINTS.name), "transfer", prt::shade);
            self.run_if(has_ambient, "ambient", composite::add_up_ambient);
            self.run_untimed("custom", ssgi::custom::light_surfaces);
        }
        self.run_if(settings.is_stylised(), "style", techniques::toon::stylise);
        self.run_if(settings.particles_enabled, "particles", techniques::particles::simulate_and_draw);
        if stale >= Stage::Bounce || !settings.keeps_history() {
            self.discard("reproject");
        }
        if stale >= Stage::Denoise {
            self.rays_filtered = None;
            self.discard("denoised");
            self.discard("denoised-truth");
        }
        if !settings.denoises() {
            self.discard("denoise");
        }
    }

    /// Works out the direct light, with the soft shadows as they are so far.
    pub fn light_surfaces(&mut self) {
        self.run_if(self.inputs().has_lamps(), "lamps", lamps::shading::shade);
        self.run("direct", lights::light_surfaces);
    }

    /// Adds so many points of each area lamp to its shadow.
    pub fn gather_soft_shadows(&mut self, count: u32) {
        if self.soft_shadow_points == 0 {
            self.run_untimed("soft-shadows", lamps::shadow_maps::reset_soft_shadows);
        }
        let points = self.soft_shadow_points..self.soft_shadow_points + count;
        self.soft_shadow_points = points.end;
        self.submit(|commands, inputs| lamps::shadow_maps::gather_soft_shadows(commands, inputs, points));
    }

    /// Adds rays to the bounce.
    pub fn cast(&self, batches: &[RayBatch]) {
        self.submit(|commands, inputs| ssgi::gather::cast(commands, inputs, batches));
    }

    /// Makes the bounce so far part of the light that later rays bring back.
    pub fn feed_back(&mut self) {
        self.run_untimed("feedback", ssgi::gather::feed_back);
    }

    /// Filters the bounce, which has so many rays a pixel.
    pub fn denoise(&mut self, rays: u32) {
        self.run("denoise", |commands, inputs| denoise::filter::run(commands, inputs, rays));
        self.run_untimed("denoised", |commands, inputs| denoise::filter::show(commands, inputs, rays));
        self.rays_filtered = Some(rays);
    }

    /// Filters the ray tracer's bounce in the same way, but with no history.
    pub fn denoise_truth(&mut self, rays: u32) {
        let filtered =
            denoise::filter::run_on_truth(self.commands_apart(self.inputs(), "reproject"), self.inputs(), rays);
        self.run_untimed("denoised-truth", |commands, _| commands.outputs.extend(filtered));
        self.true_rays_filtered = rays;
    }

    /// Moves on to another camera, and keeps the rays so far as history.
    pub fn update_with_history(&mut self, inputs: FrameInputs, stale: Stage, rays: u32) {
        let previous = self.has_run("denoise").then(|| denoise::History::of(self.commands(), self.inputs(), rays));
        self.update(inputs, stale);
        if let Some(previous) = previous {
            self.run_untimed("reproject", |commands, inputs| previous.reproject(commands, inputs));
        }
    }

    /// Draws a student's variable, or frees it. Says whether it had to be drawn.
    pub fn keep_variable(&mut self, is_wanted: bool) -> bool {
        let is_due = is_wanted && !self.has_run("variable");
        if is_due {
            self.run_untimed("variable", ssgi::recording::draw_variable);
        } else if !is_wanted {
            self.discard("variable");
        }
        is_due
    }

    /// Draws each pixel's transfer coefficients, or frees them. Says whether they had to be drawn.
    pub fn keep_coefficients(&mut self, is_wanted: bool) -> bool {
        let is_wanted = is_wanted && self.has_run(prt::POINTS.name);
        let is_due = is_wanted && !self.has_run("coefficients");
        if is_due {
            self.run_untimed("coefficients", prt::draw_coefficients);
        } else if !is_wanted {
            self.forget_coefficients();
        }
        is_due
    }

    pub fn forget_coefficients(&mut self) {
        self.discard("coefficients");
    }

    /// Starts the tallies afresh, or frees them.
    pub fn reset_audit(&mut self, is_wanted: bool) {
        self.discard("denoised-truth");
        if is_wanted { self.run_untimed("audit", ssgi::audit::reset) } else { self.discard("audit") }
    }

    /// Casts rays again to judge them, and adds them to the tallies.
    pub fn audit(&self, batches: &[RayBatch]) {
        self.submit(|commands, inputs| ssgi::audit::run(commands, inputs, batches));
    }

    /// Starts the true visibility afresh, or frees it.
    pub fn reset_shadow_rays(&mut self, is_wanted: bool) {
        if is_wanted { self.run_untimed("shadow-rays", traced::reset) } else { self.discard("shadow-rays") }
    }

    /// Adds real shadow rays to the true visibility.
    pub fn cast_shadow_rays(&self, batches: &[RayBatch]) {
        self.submit(|commands, inputs| traced::cast(commands, inputs, batches));
    }
}
