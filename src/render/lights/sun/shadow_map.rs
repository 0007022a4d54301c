//! Draws the shadow map, and VSSM's summed-area table of it.

use wgpu::{CompareFunction, TextureView};

use super::cascades::{self, Cascades};
use crate::gpu::{Attachments, DEPTH_FORMAT, RasterPass, RasterState};
use crate::render::pass::GEOMETRY;
use crate::render::prelude::*;
use crate::render::visibility::ShownMesh;
use crate::settings::ShadowFilter;

/// The most cells along one side of the table.
pub const MAX_MOMENT_CELLS: u32 = 512;

pub static PASS: Pass = Pass::new(
    "shadow",
    Work::Timed(draw),
    &[
        GEOMETRY,
        Input::Cascades,
        Input::Setting(Key::PassesShadow),
        Input::Setting(Key::ShadowFilter),
        Input::Setting(Key::ShadowSecondDepth),
        Input::Setting(Key::ShadowDome),
        Input::Setting(Key::ShadowTwoSided),
    ],
);

/// Draws the map, or leaves it empty if the pass is switched off.
fn draw(commands: &mut Commands, inputs: &FrameInputs) {
    let (settings, usage) = (&inputs.settings, TextureUsages::RENDER_ATTACHMENT);
    let cascades = &Cascades::of(inputs);
    let size = Size::new(cascades.texture_side(), cascades.texture_side());
    let map = commands.output_texture("shadow_map", size, DEPTH_FORMAT, usage);
    if settings.shadow_second_depth && settings.passes_shadow {
        let first_depths = commands.gpu.texture("first depths", size, DEPTH_FORMAT, usage);
        draw_nearest(commands, inputs, cascades, &first_depths);
        draw_midpoints(commands, inputs, cascades, first_depths, &map);
    } else {
        draw_nearest(commands, inputs, cascades, &map);
    }
    if settings.shadow_filter == ShadowFilter::Vssm {
        sum_moments(commands, size.width);
    }
}

fn begin<'a>(commands: &'a mut Commands, map: &TextureView) -> RasterPass<'a> {
    RasterPass::begin(commands, Attachments { z_buffer: Some(map), clear_depth: Some(1.0), ..Default::default() })
}

fn state(fragment: Option<&'static str>) -> RasterState {
    let depth_test = Some(CompareFunction::Less);
    RasterState { module: "lights/sun/shadow_pass", fragment, depth_test, ..Default::default() }
}

fn draw_nearest(commands: &mut Commands, inputs: &FrameInputs, cascades: &Cascades, map: &TextureView) {
    let mut pass = begin(commands, map);
    for mesh in inputs.shown_meshes(inputs.settings.shadow_dome).iter().filter(|_| inputs.settings.passes_shadow) {
        let two_sided = mesh.two_sided || inputs.settings.shadow_two_sided;
        mesh.set(&mut pass, state(mesh.is_translucent.then_some("cut_out")), two_sided, &[]);
        draw_cascades(&mut pass, mesh, cascades);
    }
}

fn draw_midpoints(
    commands: &mut Commands,
    inputs: &FrameInputs,
    cascades: &Cascades,
    first_depths: TextureView,
    map: &TextureView,
) {
    let (mut pass, own) = (begin(commands, map), [("first_depths", first_depths.into())]);
    pass.draw(RasterState { vertex: "far_end", ..state(Some("midway_to_the_end")) }, 3, &own);
    for mesh in &inputs.shown_meshes(inputs.settings.shadow_dome) {
        mesh.set(&mut pass, state(Some("midway")), true, &own);
        draw_cascades(&mut pass, mesh, cascades);
    }
}

fn draw_cascades(pass: &mut RasterPass, mesh: &ShownMesh, Cascades { frusta, side }: &Cascades) {
    for index in 0..frusta.len() {
        let (corner, side) = (cascades::corner(index, *side), *side as f32);
        pass.pass.set_viewport(corner.x, corner.y, side, side, 0.0, 1.0);
        mesh.draw_instance(pass, index as u32);
    }
}

fn sum_moments(commands: &mut Commands, resolution: u32) {
    let (gpu, side) = (commands.gpu, resolution.div_ceil(resolution.div_ceil(MAX_MOMENT_CELLS)) + 1);
    let table =
        || gpu.texture("moments", Size::new(side, side), TextureFormat::Rg32Uint, TextureUsages::STORAGE_BINDING);
    let (sums, spare) = (table(), table());
    let [of_cells, along_rows] =
        ["of_cells", "along_rows"].map(|entry| gpu.kernel("lights/sun/moments_pass", entry, &[]));
    commands.dispatch(&of_cells, [side, side], &[("sums_out", (&sums).into())]);
    for (from, to) in [(&sums, &spare), (&spare, &sums)] {
        commands.dispatch(&along_rows, [side], &[("partial_sums", from.into()), ("sums_out", to.into())]);
    }
    commands.output("summed_moments", sums);
}
