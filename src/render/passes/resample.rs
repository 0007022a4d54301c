use crate::gpu::{Commands, Gpu, Resource};
use crate::render::raster::{Pipeline, Recipe};

pub struct ResamplePass(Pipeline);

impl ResamplePass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let recipe = Recipe { vertex: "cover", fragment: Some("copy"), formats: &[format], ..Recipe::default() };
        Self(Pipeline::new(gpu, &pass_shader!(gpu, "resample"), recipe))
    }

    /// Draws over the whole target, or over one square of it, given as its left, top and side.
    pub fn draw(
        &self,
        commands: &mut Commands,
        (image, sampler): (Resource, Resource),
        target: &wgpu::TextureView,
        square: Option<[u32; 3]>,
    ) {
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
        self.0.set(commands.gpu, &mut pass, &[&[("original", image), ("original_sampler", sampler)]]);
        pass.draw(0..3, 0..1);
    }
}
