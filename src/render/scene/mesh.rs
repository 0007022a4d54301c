//! One mesh on the GPU, and drawing it.

use wgpu::BufferUsages;

use crate::gpu::{Gpu, RasterPass, RasterState, Resource, Resources};
use crate::scene::{Material, Mesh, Vertex};

static VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm16x4, 2 => Snorm16x4, 3 => Float32x4, 4 => Unorm16x4],
};

pub struct GpuMesh {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,

    pub two_sided: bool,
    pub is_translucent: bool,
    pub glows: bool,
    pub(super) material: Resources,
}

impl GpuMesh {
    pub(super) fn upload(gpu: &Gpu, mesh: &Mesh, material: &Material, resources: Resources) -> Self {
        Self {
            vertices: gpu.filled("vertices", bytemuck::cast_slice(&mesh.vertices), BufferUsages::VERTEX),
            indices: gpu.filled("indices", bytemuck::cast_slice(&mesh.triangles), BufferUsages::INDEX),

            two_sided: material.two_sided,
            is_translucent: material.is_translucent(),
            glows: material.glows(),
            material: resources,
        }
    }

    /// The shader's vertex entry is `place`.
    pub fn set(&self, pass: &mut RasterPass, state: RasterState, two_sided: bool, own: &[(&str, Resource)]) {
        let cull = (!two_sided).then_some(wgpu::Face::Back);
        let state = RasterState { vertex: "place", vertex_layout: Some(&VERTEX_LAYOUT), cull, ..state };
        pass.set(state, &[own, &self.material].concat());
        pass.pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}
