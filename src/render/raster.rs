//! Drawing triangles: what the passes that rasterise have in common.

use super::scene_buffers::GpuMesh;
use super::targets::Z_FORMAT;
use crate::gpu::{Bindings, Gpu, Resource, Shader};
use crate::scene::{Chart, Vertex};

const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm16x4, 2 => Snorm16x4, 3 => Float32x4, 4 => Unorm16x4],
};

#[derive(Clone, Copy, Default)]
pub struct Recipe<'a> {
    pub vertex: &'a str,
    pub fragment: Option<&'a str>,
    pub formats: &'a [wgpu::TextureFormat],
    /// The z-buffer's test, if there is one.
    pub nearer: Option<wgpu::CompareFunction>,
    /// Blends over what is there, and leaves the z-buffer alone.
    pub see_through: bool,
    pub cull: Option<wgpu::Face>,
    pub reads_meshes: bool,
}

pub struct Pipeline(wgpu::RenderPipeline, Bindings);

impl Pipeline {
    pub fn new(gpu: &Gpu, shader: &Shader, recipe: Recipe) -> Self {
        let blend = recipe.see_through.then_some(wgpu::BlendState::ALPHA_BLENDING);
        let targets: Vec<_> =
            recipe.formats.iter().map(|&format| Some(wgpu::ColorTargetState { blend, ..format.into() })).collect();
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: recipe.fragment,
            layout: None,
            vertex: wgpu::VertexState {
                module: &shader.module,
                entry_point: Some(recipe.vertex),
                compilation_options: Default::default(),
                buffers: if recipe.reads_meshes { &[Some(VERTEX_LAYOUT)] } else { &[] },
            },
            fragment: recipe.fragment.map(|entry| wgpu::FragmentState {
                module: &shader.module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState { cull_mode: recipe.cull, ..Default::default() },
            depth_stencil: recipe.nearer.map(|nearer| wgpu::DepthStencilState {
                format: Z_FORMAT,
                depth_write_enabled: Some(!recipe.see_through),
                depth_compare: Some(nearer),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let entries: Vec<_> = [recipe.vertex].into_iter().chain(recipe.fragment).collect();
        let bindings = shader.bindings(pipeline.get_bind_group_layout(0), &entries);
        Self(pipeline, bindings)
    }

    pub fn set(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, resources: &[&[(&str, Resource)]]) {
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &self.1.group(gpu, resources), &[]);
    }
}

/// One shader's pipelines for one-sided and for two-sided meshes. Its vertex entry is `place`.
pub struct Raster([Pipeline; 2]);

impl Raster {
    pub fn new(gpu: &Gpu, shader: &Shader, recipe: Recipe) -> Self {
        let recipe = |cull| Recipe { vertex: "place", reads_meshes: true, cull, ..recipe };
        Self([Some(wgpu::Face::Back), None].map(|cull| Pipeline::new(gpu, shader, recipe(cull))))
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        shared: &[(&str, Resource)],
        mesh: &GpuMesh,
        two_sided: bool,
    ) {
        self.set(gpu, pass, shared, mesh, two_sided);
        pass.draw_indexed(0..mesh.index_count, 0, 0..1);
    }

    pub fn set(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        shared: &[(&str, Resource)],
        mesh: &GpuMesh,
        two_sided: bool,
    ) {
        self.0[usize::from(two_sided)].set(gpu, pass, &[&mesh.material, shared]);
        pass.set_vertex_buffer(0, mesh.vertices.slice(..));
        pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}

/// Its square of the lightmap reaches the vertex shader as the instance's number.
pub fn draw_chart(pass: &mut wgpu::RenderPass, Chart { triangles, corner: [x, y], side, .. }: &Chart) {
    let tile = x | y << 10 | side << 20;
    pass.draw_indexed(3 * triangles.start..3 * triangles.end, 0, tile..tile + 1);
}

/// Starts a pass with its colours cleared to zero, and its z-buffer to `farthest` if that is given.
pub fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    colours: &[wgpu::TextureView],
    z_buffer: &wgpu::TextureView,
    farthest: Option<f32>,
) -> wgpu::RenderPass<'a> {
    let attach = |view| {
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() })
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &colours.iter().map(attach).collect::<Vec<_>>(),
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: z_buffer,
            depth_ops: Some(wgpu::Operations {
                load: farthest.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
                store: wgpu::StoreOp::Store,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
