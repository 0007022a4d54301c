//! Casts the picture's rays, and keeps each pixel's mean of them.

use crate::gpu::{Commands, Gpu, Kernel};
use crate::render::core::batch::RayBatch;
use crate::render::inputs::FrameInputs;
use crate::render::techniques::{estimator, hybrid};
use crate::settings::{MarchMethod, Miss, Sampling, Sequence, Settings};

/// Starts a buffer of four floats a pixel.
pub(super) fn output_light(commands: &mut Commands, inputs: &FrameInputs, name: &'static str) {
    commands.output_buffer(name, 16 * u64::from(inputs.size.area()));
}

pub fn forget_rays(commands: &mut Commands, inputs: &FrameInputs) {
    output_light(commands, inputs, "indirect_light");
    if inputs.settings.is_glossy() {
        output_light(commands, inputs, "sharp_reflections");
    }
}

/// Each march gets a pipeline of its own, and another for rays that meet no gloss and no environment. The default's
/// rays and the homework's get one more each, with all that they do not use compiled out.
pub(super) fn marching(gpu: &Gpu, module: &'static str, settings: &Settings) -> Kernel {
    let has_plain_rays = !settings.is_shiny() && settings.miss() == Miss::Black;
    let is_cosine = has_plain_rays && settings.sampling() == Sampling::Cosine && settings.mistakes().next().is_none();
    let tests = [
        settings.march_thickness_test,
        settings.march_refine,
        settings.march_edge_test,
        settings.march_near_test,
        settings.march_back_face_test,
    ];
    let is_bare = settings.march_method == MarchMethod::Linear && !tests.contains(&true);
    let overrides = [
        ("METHOD", settings.march_method as u32),
        ("PLAIN_RAYS", has_plain_rays.into()),
        ("DEFAULT_RAYS", (is_cosine && settings.indirect_sequence == Sequence::Sobol).into()),
        ("HOMEWORK_RAYS", (is_cosine && is_bare && settings.indirect_sequence == Sequence::Homework).into()),
    ];
    gpu.kernel(module, "main", &overrides)
}

pub(super) fn our_kernel(gpu: &Gpu, settings: &Settings) -> Kernel {
    let other = hybrid::compacted_kernel(gpu, settings).or_else(|| estimator::kernel(gpu, settings, "gather"));
    other.unwrap_or_else(|| marching(gpu, "techniques/ssgi/gather_pass", settings))
}

pub fn cast(commands: &mut Commands, inputs: &FrameInputs, batches: &[RayBatch]) {
    let kernel = match inputs.custom_shader() {
        Some(custom) => custom.shader.kernel("shade", &[("WATCHING", 0)]),
        None => our_kernel(commands.gpu, &inputs.settings),
    };
    let rays_a_frame = f64::from(inputs.size.area()) * f64::from(inputs.settings.indirect_samples);
    commands.timed("indirect", RayBatch::rays_in(batches, inputs.size) as f64 / rays_a_frame, |commands| {
        batches.iter().for_each(|batch| batch.dispatch(commands, &kernel, inputs.size.width, &[]));
    });
}

/// Adds the bounce so far to the light that rays bring back.
pub fn feed_back(commands: &mut Commands, inputs: &FrameInputs) {
    let kernel = commands.gpu.kernel("techniques/ssgi/feedback_pass", "main", &[]);
    let radiance = commands.fill(&kernel, inputs.size, "radiance_out", &[]);
    commands.output("radiance_texture", radiance);
}

impl FrameInputs {
    /// About how many default rays one of these costs at worst, which keeps every dispatch short.
    pub fn ray_cost(&self) -> u64 {
        let settings = &self.settings;
        let march = match settings.march_method {
            _ if !settings.marches() => 1,
            MarchMethod::Hiz => 1,
            MarchMethod::Linear => settings.march_steps.div_ceil(256).into(),
            MarchMethod::Dda => (self.size.width + self.size.height).div_ceil(1024).into(),
            MarchMethod::Raytraced => u64::from(settings.indirect_bounces) * self.traced_ray_cost(),
        } + u64::from(settings.is_hybrid()) * self.traced_ray_cost();
        self.custom_shader().map_or(march, |custom| custom.cost.get().copied().unwrap_or(1))
    }
}
