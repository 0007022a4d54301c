//! Baked light: a lightmap, and an irradiance volume (Greger et al. 1998) for what has none. `baked.mode` turns it
//! on. A bake is path traced once, in the background, and after that costs one lookup a pixel.

pub mod bake;
mod views;

use glam::IVec3;
use wgpu::CompareFunction;

use crate::gpu::{RasterPass, RasterState};
use crate::render::core::gbuffer;
use crate::render::prelude::*;
use crate::render::self_test::BOUNCE;
use crate::settings::Baked;
use bake::{Bake, LightProbe, LightmapTexel};

pub const TECHNIQUE: Technique = Technique {
    views: views::VIEWS,
    declare: |declarations| _ = declarations.structure::<LightmapTexel>().structure::<LightProbe>(),
    warm_up: |settings| {
        vec![Settings { baked_mode: Baked::Indirect, baked_resolution: 32, baked_rays: 1, ..settings.clone() }]
    },
    uniforms: &[FrameField::of::<BakedUniform>("baked")],
    draw_outside: draw_probes,
    cases: &[Case::new("Baked light", "baked", BOUNCE, 0.06).with(&[
        (Key::BakedMode, "indirect"),
        (Key::BakedResolution, "64"),
        (Key::BakedRays, "32"),
    ])],
    ..Technique::EMPTY
};

pub static LIGHTMAP_UVS: Pass =
    Pass::new("lightmap-uv", Work::Timed(draw_lightmap_uvs), &[Input::Output(&gbuffer::PASS), Input::Assets])
        .when(|inputs| inputs.settings.is_baked());

uniform! {
    BakedUniform (inputs: &FrameInputs) {
        let (settings, bake) = (&inputs.settings, inputs.asset::<Bake>());
    } {
        mode: u32 = bake.map_or(Baked::Off, |_| settings.baked_mode) as u32,
        lightmap_side: i32 = bake.map_or(1, |bake| bake.side as i32),
        shadow_colour: Vec3 = settings.baked_shadow_color.as_vec3(),
        first_probe: Vec3 = bake.map_or(Vec3::ZERO, |bake| bake.first_probe),
        probe_spacing: Vec3 = bake.map_or(Vec3::ONE, |bake| bake.probe_spacing),
        probe_counts: IVec3 = bake.map_or(IVec3::ONE, |bake| bake.probe_counts),
    }
}

/// Finds each pixel's place in the lightmap.
fn draw_lightmap_uvs(commands: &mut Commands, inputs: &FrameInputs) {
    let Some(bake) = inputs.asset::<Bake>() else { return };
    let mut pass = gbuffer::redraw_into(commands, inputs, "lightmap_uv_texture", TextureFormat::Rg32Float);
    let state = gbuffer::describing("techniques/baked/lightmap_uv_pass", CompareFunction::Equal);
    bake.draw_charts(&mut pass, state, false);
}

/// Draws a ball for each light probe.
fn draw_probes(pass: &mut RasterPass, inputs: &FrameInputs, solid: RasterState, own: &[(&str, Resource)]) {
    let Some(bake) = inputs.asset::<Bake>() else { return };
    let state = RasterState {
        module: "techniques/baked/probes_pass",
        vertex: "probe_square",
        fragment: Some("probe_ball"),
        ..solid
    };
    pass.draw(state, 6 * bake.probe_count(), own);
}
