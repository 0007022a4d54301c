use anyhow::Result;

use crate::gpu::{Commands, Gpu, Kernel, Resource};
use crate::render::environment::{BLURRED_LEVELS, Environment};

pub struct PrefilterPass([Kernel; 4]);

impl PrefilterPass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = pass_shader!(gpu, "prefilter");
        let entries = ["project_onto_harmonics", "integrate_diffuse", "tabulate_split_sum", "blur_level"];
        Self(entries.map(|entry| shader.kernel(gpu, entry, &[])))
    }

    /// One dispatch at a time, so that the window's work gets in between.
    pub fn run(&self, gpu: &Gpu, environment: &Environment) -> Result<()> {
        let [harmonics, diffuse, split_sum, blur] = &self.0;
        let once = [
            (harmonics, "harmonics_out", "environment_harmonics", 0),
            (diffuse, "map_out", "exact_diffuse", 0),
            (split_sum, "map_out", "split_sum_table", 0),
        ];
        for (kernel, out, name, level) in
            once.into_iter().chain((1..=BLURRED_LEVELS).map(|level| (blur, "level_out", "prefiltered", level)))
        {
            let (mut commands, view) = (Commands::new(gpu, environment.resources.clone()), environment.texture(name));
            let own = [(out, view.into()), ("level", Resource::Buffer(gpu.uniform(&level)))];
            commands.dispatch(kernel, [view.texture().width(), view.texture().height()], &own);
            commands.submit();
            gpu.take_turns()?;
        }
        Ok(())
    }
}
