//! Works out, once, all that shading looks up about an environment map.

use anyhow::Result;

use crate::gpu::{Resources, TextureShape};
use crate::render::prelude::*;

const MODULE: &str = "lights/environment/prefilter_pass";
const BLURRED_LEVELS: u32 = 6;

/// Adds to the resources of a map of this width. It runs one dispatch at a time, so that the window's work gets in
/// between.
pub async fn run(gpu: &Gpu, resources: &mut Resources, map_width: u32) -> Result<()> {
    let equirectangular = |widest| Size::new(map_width.clamp(16, widest), map_width.clamp(16, widest) / 2);
    // They are in a buffer, since the shader that adds up the ambient light has no room for another texture.
    let harmonics = gpu.storage("harmonics", 9 * 16);
    let mut commands = Commands::new(gpu, resources.clone());
    let kernel = gpu.kernel(MODULE, "project_onto_harmonics", &[]);
    commands.dispatch(&kernel, [9], &[("harmonics_out", (&harmonics).into())]);
    commands.submit();
    resources.push(("environment_harmonics", harmonics.into()));

    let levels = TextureShape::array(equirectangular(256), BLURRED_LEVELS);
    let textures = [
        ("exact_diffuse", equirectangular(32).into(), "integrate_diffuse", "map_out"),
        ("split_sum_table", Size::new(32, 32).into(), "tabulate_split_sum", "map_out"),
        ("prefiltered", levels, "blur_level", "level_out"),
    ];
    for (name, shape, entry, out) in textures {
        let texture = gpu.texture(name, shape, TextureFormat::Rgba16Float, TextureUsages::STORAGE_BINDING);
        let kernel = gpu.kernel(MODULE, entry, &[]);
        for level in 1..=shape.layers {
            let mut commands = Commands::new(gpu, resources.clone());
            let own = [(out, (&texture).into()), ("level", gpu.uniform(&level).into())];
            commands.dispatch(&kernel, [shape.size.width, shape.size.height], &own);
            commands.submit();
            gpu.flush().await?;
        }
        resources.push((name, texture.into()));
    }
    Ok(())
}
