//! Drawing triangles.

use std::ops::Range;

use wgpu::{LoadOp, Operations, StoreOp, TextureView};

use super::bindings::Resource;
use super::commands::Commands;
use super::device::Gpu;
use super::pipeline::RasterState;
use super::timestamps::Span;

/// What a pass draws into.
#[derive(Clone, Copy, Default)]
pub struct Attachments<'a> {
    pub colours: &'a [TextureView],
    /// Otherwise they are cleared to zero.
    pub keeps_colours: bool,
    pub z_buffer: Option<&'a TextureView>,
    pub clear_depth: Option<f32>,
}

pub struct RasterPass<'a> {
    pub pass: wgpu::RenderPass<'a>,
    gpu: &'a Gpu,
    shared: [&'a [(&'static str, Resource)]; 2],
    formats: Vec<wgpu::TextureFormat>,
    /// Until the pass has a pipeline, draws are left out.
    has_pipeline: bool,
}

impl<'a> RasterPass<'a> {
    pub fn begin(commands: &'a mut Commands, attachments: Attachments) -> Self {
        let Attachments { colours, keeps_colours, z_buffer, clear_depth } = attachments;
        let load = if keeps_colours { LoadOp::Load } else { LoadOp::Clear(wgpu::Color::TRANSPARENT) };
        let ops = Operations { load, store: StoreOp::Store };
        let attach =
            |view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops });
        let stamps = commands.span.as_mut().and_then(Span::next_pass);
        let pass = commands.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            timestamp_writes: stamps.map(|(query_set, beginning_of_pass_write_index, end_of_pass_write_index)| {
                wgpu::RenderPassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index }
            }),
            color_attachments: &colours.iter().map(attach).collect::<Vec<_>>(),
            depth_stencil_attachment: z_buffer.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(Operations {
                    load: clear_depth.map_or(LoadOp::Load, LoadOp::Clear),
                    store: StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        let formats = colours.iter().map(|view| view.texture().format()).collect();
        Self { pass, gpu: commands.gpu, shared: [&commands.outputs, &commands.shared], formats, has_pipeline: false }
    }

    pub fn set(&mut self, state: RasterState, own: &[(&str, Resource)]) {
        let compiled = self.gpu.shader(state.module, "").raster_pipeline(&(state, self.formats.clone()));
        self.has_pipeline = compiled.is_some();
        let Some(compiled) = compiled else { return };
        self.pass.set_pipeline(&compiled.pipeline);
        let group = compiled.bindings.group(&self.gpu.device, &[own, self.shared[0], self.shared[1]]);
        self.pass.set_bind_group(0, &group, &[]);
    }

    /// Draws with a vertex shader that needs only its vertex's number.
    pub fn draw(&mut self, state: RasterState, vertices: u32, own: &[(&str, Resource)]) {
        self.set(state, own);
        if self.has_pipeline {
            self.pass.draw(0..vertices, 0..1);
        }
    }

    pub fn draw_indexed(&mut self, indices: Range<u32>, instance: u32) {
        if self.has_pipeline {
            self.pass.draw_indexed(indices, 0, instance..instance + 1);
        }
    }
}
