//! Works out, once, all that shading looks up about an environment map.

use anyhow::Result;

use crate::gpu::{Resources, TextureShape};
use crate::render::prelude::*;

const BLURRED_LEVELS: u32 = 6;

/// Adds to the resources of a map of this width. It runs one dispatch at a time, so that the window's work gets in
/// between.
pub async fn run(gpu: &Gpu, resources: &mut Resources, map_width: u32) -> Result<()> {
    let equirectangular = |widest| Size::new(map_width.clamp(16, widest), map_width.clamp(16, widest) / 2);
    let (single, half) = (TextureFormat::Rgba32Float, TextureFormat::Rgba16Float);
    let levels = TextureShape::array(equirectangular(256), BLURRED_LEVELS);
    let textures = [
        ("environment_harmonics", Size::new(9, 1).into(), single, "project_onto_harmonics", "harmonics_out"),
        ("exact_diffuse", equirectangular(32).into(), half, "integrate_diffuse", "map_out"),
        ("split_sum_table", Size::new(32, 32).into(), half, "tabulate_split_sum", "map_out"),
        ("prefiltered", levels, half, "blur_level", "level_out"),
    ];
    for (name, shape, format, entry, out) in textures {
        let texture = gpu.texture(name, shape, format, TextureUsages::STORAGE_BINDING);
        let kernel = gpu.kernel("lights/environment/prefilter_pass", entry, &[]);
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
