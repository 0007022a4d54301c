//! Tiled shading: lists the lamps that may reach each tile of the picture.

use super::shadow_maps;
use crate::render::core::gbuffer;
use crate::render::prelude::*;

/// A tile's side in pixels.
pub const TILE: u32 = 16;

pub static TILES: Pass =
    Pass::new("lamp-tiles", Work::Timed(cull), &[Input::Output(&gbuffer::PASS), Input::Output(&shadow_maps::PASS)])
        .when(FrameInputs::has_lamps);

fn cull(commands: &mut Commands, inputs: &FrameInputs) {
    let tiles = [inputs.size.width, inputs.size.height].map(|side| side.div_ceil(TILE));
    let words = inputs.scene.data.lit_lamps(&inputs.settings).count().div_ceil(32) as u64;
    commands.output_buffer("lamp_tiles", 4 * words * u64::from(tiles[0] * tiles[1]));
    commands.dispatch(&commands.gpu.kernel("lights/lamps/tiles_pass", "main", &[]), tiles, &[]);
}
