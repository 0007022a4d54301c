//! The scene from a second camera, with the depth buffer as a shell in it.

use wgpu::{CompareFunction, Face};

use super::pass::Canvas;
use crate::gpu::{Attachments, DEPTH_FORMAT, RasterPass, RasterState};
use crate::render::prelude::*;
use crate::render::techniques::{self, particles};
use crate::scene::Camera;
use crate::trace::palette::Rgb;

/// A second camera, which looks at what the first one sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutsideCamera {
    pub camera: Camera,
    pub background: Rgb,
    /// Whether the triangles that the first camera does not see are drawn too.
    pub shows_unseen: bool,
}

impl OutsideCamera {
    pub fn near(&self) -> f64 {
        1e-3 * self.camera.distance()
    }
}

gpu_struct! {
    pub struct OutsideUniform as OutsideCamera {
        position: Vec3,
        near: f32,
        right: Vec3,
        /// How many pixels wide one tile of the shell is.
        stride: u32,
        up: Vec3,
        exposure: f32,
        forward: Vec3,
        background: Vec3,
    }
}

pub fn draw(commands: &mut Commands, inputs: &FrameInputs, outside_camera: &OutsideCamera, canvas: &Canvas) {
    let gpu = commands.gpu;
    let max_tiles = if gpu.is_software() { 1e5 } else { 1e6 };
    let stride = (f64::from(inputs.size.area()) / max_tiles).sqrt().ceil() as u32;
    let (lens, scale) = (outside_camera.camera.lens(), 2.0 * outside_camera.camera.focal_length(canvas.size));
    let shade = |colour: Rgb| Vec3::from(colour.map(f32::from)) / 255.0;
    let uniform = OutsideUniform {
        position: inputs.scene.data.local_from_world(outside_camera.camera.position),
        near: outside_camera.near() as f32,
        right: (lens.right * scale / f64::from(canvas.size.width)).as_vec3(),
        up: (lens.up * scale / f64::from(canvas.size.height)).as_vec3(),
        forward: lens.forward.as_vec3(),
        stride,
        exposure: inputs.settings.picture_exposure.exp2() as f32,
        background: shade(outside_camera.background),
    };
    let own = [("outside_camera", gpu.uniform(&uniform).into())];

    let z_buffer = &gpu.texture("outside z-buffer", canvas.size, DEPTH_FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT);
    let colours = std::slice::from_ref(&canvas.texture);
    let attachments = Attachments { colours, z_buffer: Some(z_buffer), clear_depth: Some(0.0), ..Default::default() };
    let mut pass = RasterPass::begin(commands, attachments);
    let solid = RasterState {
        module: "display/outside",
        vertex: "tile",
        fragment: Some("front"),
        depth_test: Some(CompareFunction::GreaterEqual),
        ..Default::default()
    };
    let translucent = |fragment| RasterState { fragment: Some(fragment), is_translucent: true, ..solid };
    let corners = 6 * inputs.size.width.div_ceil(stride) * inputs.size.height.div_ceil(stride);
    pass.draw(RasterState { vertex: "backdrop", ..solid }, 3, &own);
    pass.draw(RasterState { cull: Some(Face::Back), ..solid }, corners, &own);
    techniques::ALL.iter().for_each(|technique| (technique.draw_outside)(&mut pass, inputs, solid, &own));
    pass.draw(RasterState { cull: Some(Face::Front), ..translucent("back") }, corners, &own);
    for mesh in inputs.shown_meshes(false).iter().filter(|_| outside_camera.shows_unseen) {
        mesh.draw(&mut pass, translucent("draw_unseen"), mesh.two_sided, &own);
    }
    particles::draw_outside(&mut pass, inputs, solid, &own);
}
