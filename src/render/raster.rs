//! Drawing meshes: what the shadow and GBuffer passes have in common.

use super::scene_buffers::GpuMesh;
use super::targets::Z_FORMAT;
use crate::gpu::{Bindings, Gpu, Resource, Shader};
use crate::scene::Vertex;

const VERTEX_ENTRY: &str = "place";
const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm16x4, 2 => Snorm16x4, 3 => Float32x4, 4 => Unorm16x4],
};

/// One shader's pipelines for one-sided and for two-sided surfaces.
pub struct Raster([(wgpu::RenderPipeline, Bindings); 2]);

impl Raster {
    pub fn new(
        gpu: &Gpu,
        shader: &Shader,
        fragment: Option<&str>,
        formats: &[wgpu::TextureFormat],
        nearer: wgpu::CompareFunction,
    ) -> Self {
        let targets: Vec<_> = formats.iter().map(|&format| Some(format.into())).collect();
        let entries: Vec<_> = [VERTEX_ENTRY].into_iter().chain(fragment).collect();
        Self([Some(wgpu::Face::Back), None].map(|cull_mode| {
            let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: fragment,
                layout: None,
                vertex: wgpu::VertexState {
                    module: &shader.module,
                    entry_point: Some(VERTEX_ENTRY),
                    compilation_options: Default::default(),
                    buffers: &[Some(VERTEX_LAYOUT)],
                },
                fragment: fragment.map(|entry| wgpu::FragmentState {
                    module: &shader.module,
                    entry_point: Some(entry),
                    compilation_options: Default::default(),
                    targets: &targets,
                }),
                primitive: wgpu::PrimitiveState { cull_mode, ..Default::default() },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: Z_FORMAT,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(nearer),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            });
            let bindings = shader.bindings(pipeline.get_bind_group_layout(0), &entries);
            (pipeline, bindings)
        }))
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        shared: &[(&str, Resource)],
        mesh: &GpuMesh,
        two_sided: bool,
    ) {
        let (pipeline, bindings) = &self.0[usize::from(two_sided)];
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bindings.group(gpu, &[&mesh.material, shared]), &[]);
        pass.set_vertex_buffer(0, mesh.vertices.slice(..));
        pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..mesh.index_count, 0, 0..1);
    }
}

/// Starts a pass with its colours cleared to zero and its z-buffer to `farthest`.
pub fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    colours: &[wgpu::TextureView],
    z_buffer: &wgpu::TextureView,
    farthest: f32,
) -> wgpu::RenderPass<'a> {
    let attach = |view| {
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() })
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &colours.iter().map(attach).collect::<Vec<_>>(),
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: z_buffer,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(farthest), store: wgpu::StoreOp::Store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
