//! Draws the lamps' shadow maps, and gathers area lamps' soft shadows from a map for each of many points.

use std::ops::Range;

use glam::dvec2;
use wgpu::{BufferUsages, CompareFunction, TextureView};

use super::layout::{self, LampShadow, LampView};
use crate::gpu::{Attachments, DEPTH_FORMAT, RasterPass, RasterState};
use crate::render::core::gbuffer;
use crate::render::lights::sampled::SampledLight;
use crate::render::pass::{GEOMETRY, LAMPS};
use crate::render::prelude::*;

pub static PASS: Pass = Pass::new(
    "lamp-shadow",
    Work::Timed(draw),
    &[
        GEOMETRY,
        LAMPS,
        Input::LampShadows,
        Input::Setting(Key::PassesShadow),
        Input::Setting(Key::ShadowResolution),
        Input::Setting(Key::ShadowTwoSided),
    ],
)
.when(FrameInputs::has_lamps);

/// Its count is the number of points of each area lamp that its shadow has been gathered from.
pub static SOFT_SHADOWS: Pass = Pass::new(
    "soft-shadows",
    Work::Deferred,
    &[Input::Output(&gbuffer::PASS), Input::Output(&PASS), Input::Settings(Group::Shadow)],
)
.when(FrameInputs::has_lamps);

pub static SOFT_LIGHT: SampledLight = SampledLight {
    pass: &SOFT_SHADOWS,
    label: "gathering soft shadows",
    samples: FrameInputs::soft_shadow_points,
    cost: FrameInputs::soft_shadow_cost,
    gather: gather_soft_shadows,
    resolve: |_, _, _| (),
};

gpu_struct! {
    pub struct LampPass {
        unchanging: Vec4,
        #[shader(align(16))]
        view: LampView,
        /// This and the next are for a soft shadow.
        lamp: u32,
        points_so_far: u32,
    }
}

/// The size of the chosen lamp's faces together.
pub fn size(inputs: &FrameInputs) -> Size {
    layout::block_size(&inputs.settings)
}

/// Sends the lamps to the GPU, and draws a map from the middle of each that casts shadows.
fn draw(commands: &mut Commands, inputs: &FrameInputs) {
    let gpu = commands.gpu;
    let lamps = layout::gpu_lamps(inputs);
    let mut bytes = encase::StorageBuffer::new(Vec::new());
    bytes.write(&lamps).expect("a Vec grows to fit");
    commands.output("lamps", gpu.filled("lamps", bytes.as_ref(), BufferUsages::STORAGE));

    let views: Vec<_> = lamps.iter().map(|lamp| lamp.view).filter(|view| view.faces > 0).collect();
    let (block, count) = (size(inputs), views.len() as u32);
    let size = Size::new((block.width * count.min(2)).max(1), (block.height * count.div_ceil(2)).max(1));
    let atlas = commands.output_texture("lamp_shadow_maps", size, DEPTH_FORMAT, TextureUsages::RENDER_ATTACHMENT);
    let passes = views.into_iter().map(|view| LampPass { unchanging: Vec4::ZERO, view, lamp: 0, points_so_far: 0 });
    draw_faces(commands, inputs, &atlas, &passes.collect::<Vec<_>>());
}

fn draw_faces(commands: &mut Commands, inputs: &FrameInputs, atlas: &TextureView, lamps: &[LampPass]) {
    let gpu = commands.gpu;
    let side = layout::face_side(&inputs.settings) as f32;
    let meshes = inputs.shown_meshes(true);
    let mut pass = RasterPass::begin(
        commands,
        Attachments { z_buffer: Some(atlas), clear_depth: Some(0.0), ..Default::default() },
    );
    for lamp in lamps {
        let (own, corner) = ([("lamp_pass", gpu.uniform(lamp).into())], lamp.view.corner.as_vec2());
        for mesh in meshes.iter().filter(|mesh| !mesh.glows) {
            let (fragment, depth_test) = (mesh.is_translucent.then_some("cut_out"), Some(CompareFunction::Greater));
            let state = RasterState { module: "lights/lamps/shadow_pass", fragment, depth_test, ..Default::default() };
            mesh.set(&mut pass, state, mesh.two_sided || inputs.settings.shadow_two_sided, &own);
            for face in 0..lamp.view.faces {
                let (left, top) = (corner.x + (face % 3) as f32 * side, corner.y + (face / 3) as f32 * side);
                pass.pass.set_viewport(left, top, side, side, 0.0, 1.0);
                mesh.draw_instance(&mut pass, face);
            }
        }
    }
}

impl FrameInputs {
    fn soft_shadows(&self) -> u64 {
        self.lamp_shadows().iter().filter(|(_, shadow)| *shadow == LampShadow::Soft).count() as u64
    }

    /// How many points of each area lamp a picture of so many frames has. One alone is the lamp's middle, and needs none.
    fn soft_shadow_points(&self, frames: u32) -> u32 {
        let points = frames.min(self.settings.lamps_shadow_samples);
        if points > 1 && self.settings.passes_accumulate && self.soft_shadows() > 0 { points } else { 0 }
    }

    /// The cost of one more point of every lamp, in default rays.
    fn soft_shadow_cost(&self) -> u64 {
        self.soft_shadows() * (u64::from(self.size.area()) / 3 + 2 * self.scene.data.triangles() as u64 + 1)
    }
}

fn gather_soft_shadows(commands: &mut Commands, inputs: &FrameInputs, points: Range<u32>) {
    if points.start == 0 {
        commands.output_buffer("soft_shadows", 4 * inputs.soft_shadows() * u64::from(inputs.size.area()));
        commands.output_texture("point_shadow_map", size(inputs), DEPTH_FORMAT, TextureUsages::RENDER_ATTACHMENT);
    }
    let (gpu, map) = (commands.gpu, commands.texture("point_shadow_map"));
    let kernel = gpu.kernel("lights/lamps/soft_shadow_pass", "main", &[]);
    let lamps = (0..).zip(inputs.scene.data.lit_lamps(&inputs.settings)).zip(inputs.lamp_shadows());
    for ((index, (_, lamp)), _) in lamps.filter(|(_, (_, shadow))| *shadow == LampShadow::Soft) {
        for number in points.clone() {
            // Roberts's low-discrepancy sequence.
            let random = (0.5 + f64::from(number + 1) * dvec2(0.754_877_666_246_693, 0.569_840_290_998_053)).fract();
            let view = layout::view_of(inputs, &lamp, lamp.point_at(random));
            let pass = LampPass { unchanging: Vec4::ZERO, view, lamp: index, points_so_far: number };
            draw_faces(commands, inputs, &map, std::slice::from_ref(&pass));
            commands.dispatch(
                &kernel,
                [inputs.size.width, inputs.size.height],
                &[("lamp_pass", gpu.uniform(&pass).into())],
            );
        }
    }
}
