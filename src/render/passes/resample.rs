use crate::gpu::{Bindings, Commands, Gpu, Resource};

pub struct ResamplePass {
    pipeline: wgpu::RenderPipeline,
    bindings: Bindings,
}

impl ResamplePass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let shader = pass_shader!(gpu, "resample");
        let module = &shader.module;
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("resample"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("cover"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("copy"),
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { bindings: shader.bindings(pipeline.get_bind_group_layout(0), &["cover", "copy"]), pipeline }
    }

    /// Draws over the whole target, or over one square of it, given as its left, top and side.
    pub fn draw(
        &self,
        commands: &mut Commands,
        (image, sampler): (Resource, Resource),
        target: &wgpu::TextureView,
        square: Option<[u32; 3]>,
    ) {
        let group = self.bindings.group(commands.gpu, &[&[("original", image), ("original_sampler", sampler)]]);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let mut pass = commands.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            ..Default::default()
        });
        if let Some([left, top, side]) = square.map(|square| square.map(|texels| texels as f32)) {
            pass.set_viewport(left, top, side, side, 0.0, 1.0);
        }
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}
