//! Deferred shading (Saito and Takahashi 1990): the scene is drawn once, and every later pass reads the result.

use wgpu::{CompareFunction, TextureFormat, TextureUsages};

use crate::gpu::{Attachments, Commands, DEPTH_FORMAT, RasterPass, RasterState, Readback, decode};
use crate::render::inputs::FrameInputs;
use crate::render::pass::{GEOMETRY, Input, LAMPS, Pass, Work};
use crate::settings::Group;

/// The channels take 20 of the 32 bytes that a pass may write. Position is rebuilt from depth.
const CHANNELS: [(&str, TextureFormat); 3] = [
    ("albedo_texture", TextureFormat::Rgba16Float),
    ("depth_texture", TextureFormat::R32Float),
    ("normal_texture", TextureFormat::Rg32Uint),
];

pub static PASS: Pass =
    Pass::new("gbuffer", Work::Timed(draw), &[GEOMETRY, Input::Settings(Group::Camera), Input::PictureSize]);

/// The material buffer holds all of a material but its albedo.
pub static MATERIALS: Pass = Pass::new("finish", Work::Timed(draw_materials), &[Input::Output(&PASS), LAMPS])
    .when(|inputs| inputs.light_plan().has_ambient());

fn draw(commands: &mut Commands, inputs: &FrameInputs) {
    let mut target =
        |(name, format)| commands.output_texture(name, inputs.size, format, TextureUsages::RENDER_ATTACHMENT);
    let (colours, z_buffer) = (&CHANNELS.map(&mut target), &target(("z_buffer", DEPTH_FORMAT)));
    let attachments = Attachments { colours, z_buffer: Some(z_buffer), clear_depth: Some(0.0), ..Default::default() };
    let state = describing("core/gbuffer_pass", CompareFunction::Greater);
    let mut pass = RasterPass::begin(commands, attachments);
    for mesh in inputs.shown_meshes(true) {
        let fragment = if mesh.is_translucent { Some("describe_or_discard") } else { state.fragment };
        mesh.draw(&mut pass, RasterState { fragment, ..state }, mesh.two_sided, &[]);
    }
    drop(pass);

    commands.output_buffer("depth_range", 8);
    commands.dispatch(&commands.gpu.kernel("core/depth_range", "measure_depths", &[]), [inputs.size.height], &[]);
}

fn draw_materials(commands: &mut Commands, inputs: &FrameInputs) {
    let pass = redraw_into(commands, inputs, "material_texture", TextureFormat::Rgba32Uint);
    draw_scene(pass, inputs, describing("core/material_pass", CompareFunction::Equal));
}

/// Starts a further channel, with the GBuffer's own z-buffer.
pub fn redraw_into<'a>(
    commands: &'a mut Commands,
    inputs: &FrameInputs,
    name: &'static str,
    format: TextureFormat,
) -> RasterPass<'a> {
    let colours = &[commands.output_texture(name, inputs.size, format, TextureUsages::RENDER_ATTACHMENT)];
    let z_buffer = &commands.texture("z_buffer");
    RasterPass::begin(commands, Attachments { colours, z_buffer: Some(z_buffer), ..Default::default() })
}

/// The raster state for a shader whose fragment entry is `describe`.
pub fn describing(module: &'static str, depth_test: CompareFunction) -> RasterState {
    RasterState { module, fragment: Some("describe"), depth_test: Some(depth_test), ..Default::default() }
}

pub fn draw_scene(mut pass: RasterPass, inputs: &FrameInputs, state: RasterState) {
    inputs.shown_meshes(true).iter().for_each(|mesh| mesh.draw(&mut pass, state, mesh.two_sided, &[]));
}

pub fn depth_range(commands: Commands) -> Readback<[f32; 2]> {
    let range = commands.buffer("depth_range");
    Readback::of_buffers(commands, &[&range], |bytes| {
        let [inverse_nearest, farthest] = decode::<[f32; 2]>(bytes);
        [inverse_nearest.recip().min(farthest), farthest]
    })
}
