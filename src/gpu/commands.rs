//! Recording GPU work against a set of named resources.

use super::{Gpu, Kernel};
use crate::settings::Size;

#[derive(Clone)]
pub enum Resource {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl Resource {
    pub(super) fn binding(&self) -> wgpu::BindingResource<'_> {
        match self {
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Texture(view) => wgpu::BindingResource::TextureView(view),
            Self::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
        }
    }
}

impl From<&wgpu::Buffer> for Resource {
    fn from(buffer: &wgpu::Buffer) -> Self {
        Self::Buffer(buffer.clone())
    }
}

impl From<&wgpu::TextureView> for Resource {
    fn from(view: &wgpu::TextureView) -> Self {
        Self::Texture(view.clone())
    }
}

pub struct Commands<'a> {
    pub gpu: &'a Gpu,
    pub encoder: wgpu::CommandEncoder,
    /// What any shader may use, under its WGSL name.
    pub shared: Vec<(&'static str, Resource)>,
    pub(super) laps: Option<super::stopwatch::Laps>,
}

impl<'a> Commands<'a> {
    pub fn new(gpu: &'a Gpu, shared: Vec<(&'static str, Resource)>) -> Self {
        Self { gpu, encoder: gpu.device.create_command_encoder(&Default::default()), shared, laps: None }
    }

    /// Runs a kernel on at least `threads` invocations across and down.
    pub fn dispatch(&mut self, kernel: &Kernel, threads: [u32; 2], own: &[(&str, Resource)]) {
        let group = kernel.bindings.group(self.gpu, &[own, &self.shared]);
        let mut pass = self.encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&kernel.pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(threads[0].div_ceil(kernel.workgroup[0]), threads[1].div_ceil(kernel.workgroup[1]), 1);
    }

    pub fn submit(self) {
        self.gpu.queue.submit([self.encoder.finish()]);
    }

    /// Runs a kernel once for each texel of a new texture, which it writes under this name.
    pub fn fill(&mut self, kernel: &Kernel, size: Size, name: &str) -> wgpu::TextureView {
        let texture =
            self.gpu.texture(name, size, wgpu::TextureFormat::Rgba32Float, wgpu::TextureUsages::STORAGE_BINDING);
        self.dispatch(kernel, [size.width, size.height], &[(name, (&texture).into())]);
        texture
    }
}
