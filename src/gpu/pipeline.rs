//! Compute and render pipelines, and what tells one render pipeline of a shader from another.

use super::bindings::Bindings;

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub struct ComputePipeline {
    pub(super) pipeline: wgpu::ComputePipeline,
    pub(super) bindings: Bindings,
    pub(super) workgroup: [u32; 3],
}

pub struct RasterPipeline {
    pub pipeline: wgpu::RenderPipeline,
    pub bindings: Bindings,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RasterState {
    /// The path of the pipeline's shader.
    pub module: &'static str,
    pub vertex: &'static str,
    pub fragment: Option<&'static str>,
    pub vertex_layout: Option<&'static wgpu::VertexBufferLayout<'static>>,
    /// The depth test, or None if the pass has no z-buffer.
    pub depth_test: Option<wgpu::CompareFunction>,
    /// Blends over what is there, and leaves the z-buffer alone.
    pub is_translucent: bool,
    pub cull: Option<wgpu::Face>,
}

impl RasterState {
    pub(super) fn create(
        &self,
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        formats: &[wgpu::TextureFormat],
    ) -> wgpu::RenderPipeline {
        let blend = self.is_translucent.then_some(wgpu::BlendState::ALPHA_BLENDING);
        let targets: Vec<_> =
            formats.iter().map(|&format| Some(wgpu::ColorTargetState { blend, ..format.into() })).collect();
        let buffers: Vec<_> = self.vertex_layout.into_iter().cloned().map(Some).collect();
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.module),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            fragment: self.fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState { cull_mode: self.cull, ..Default::default() },
            depth_stencil: self.depth_test.map(|test| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!self.is_translucent),
                depth_compare: Some(test),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
