//! Binding resources by the names that a shader gives them.

use std::sync::OnceLock;

use wgpu::naga::{self, ImageClass, ImageDimension, ScalarKind, TypeInner};
use wgpu::{BufferUsages, TextureFormat, TextureViewDimension};

use super::texture::TextureShape;
use crate::settings::Size;

#[derive(Clone)]
pub enum Resource {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

/// Each under its name in WGSL. Where two share a name, the first counts.
pub type Resources = Vec<(&'static str, Resource)>;

impl Resource {
    pub fn bytes(&self) -> u64 {
        let Self::Texture(view) = self else { return if let Self::Buffer(buffer) = self { buffer.size() } else { 0 } };
        let texture = view.texture();
        let levels =
            (0..texture.mip_level_count()).map(|level| texture.size().mip_level_size(level, texture.dimension()));
        levels.map(|size| texture.format().theoretical_memory_footprint(size)).sum()
    }

    fn binding(&self) -> wgpu::BindingResource<'_> {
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

impl From<wgpu::Buffer> for Resource {
    fn from(buffer: wgpu::Buffer) -> Self {
        Self::Buffer(buffer)
    }
}

impl From<&wgpu::TextureView> for Resource {
    fn from(view: &wgpu::TextureView) -> Self {
        Self::Texture(view.clone())
    }
}

impl From<wgpu::TextureView> for Resource {
    fn from(view: wgpu::TextureView) -> Self {
        Self::Texture(view)
    }
}

/// One resource that a pipeline uses.
pub struct Slot {
    name: String,
    binding: u32,
    /// What an optional one is, and the zeros that stand in for it once they have been needed.
    fallback: Option<(Fallback, OnceLock<Resource>)>,
}

impl Slot {
    pub fn of(
        module: &naga::Module,
        global: &naga::GlobalVariable,
        is_optional: impl Fn(&str) -> bool,
    ) -> Option<Self> {
        let (name, binding) = (global.name.clone()?, global.binding?.binding);
        let fallback = is_optional(&name).then(|| (Fallback::of(module, global), OnceLock::new()));
        Some(Self { name, binding, fallback })
    }
}

enum Fallback {
    Buffer(u64),
    Texture(TextureShape, TextureFormat),
    Sampler,
}

impl Fallback {
    fn of(module: &naga::Module, global: &naga::GlobalVariable) -> Self {
        match module.types[global.ty].inner {
            TypeInner::Sampler { .. } => Self::Sampler,
            TypeInner::Image { dim, arrayed, class } => {
                let (dimension, layers) = match (dim, arrayed) {
                    (ImageDimension::D1, _) => (TextureViewDimension::D1, 1),
                    (ImageDimension::D2, false) => (TextureViewDimension::D2, 1),
                    (ImageDimension::D2, true) => (TextureViewDimension::D2Array, 1),
                    (ImageDimension::D3, _) => (TextureViewDimension::D3, 1),
                    (ImageDimension::Cube, false) => (TextureViewDimension::Cube, 6),
                    (ImageDimension::Cube, true) => (TextureViewDimension::CubeArray, 6),
                };
                let format = match class {
                    ImageClass::Sampled { kind: ScalarKind::Uint, .. } => TextureFormat::Rgba32Uint,
                    ImageClass::Sampled { kind: ScalarKind::Sint, .. } => TextureFormat::Rgba32Sint,
                    _ => TextureFormat::Rgba16Float,
                };
                Self::Texture(TextureShape { dimension, layers, ..Size::new(1, 1).into() }, format)
            }
            ref data => Self::Buffer(data.size(module.to_ctx()).into()),
        }
    }

    fn create(&self, device: &wgpu::Device, label: &str) -> Resource {
        match *self {
            Self::Buffer(size) => Resource::Buffer(device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size,
                usage: BufferUsages::STORAGE | BufferUsages::UNIFORM,
                mapped_at_creation: false,
            })),
            Self::Texture(shape, format) => shape.create(device, label, format, wgpu::TextureUsages::empty()).into(),
            Self::Sampler => Resource::Sampler(device.create_sampler(&Default::default())),
        }
    }
}

pub struct Bindings {
    pub layout: wgpu::BindGroupLayout,
    pub slots: Vec<Slot>,
}

impl Bindings {
    /// Takes each resource that the shader names from the first list that has it.
    pub fn group(&self, device: &wgpu::Device, lists: &[&[(&str, Resource)]]) -> wgpu::BindGroup {
        let mut entries = Vec::new();
        for Slot { name, binding, fallback } in &self.slots {
            let offered = lists.iter().copied().flatten().find(|(offered, _)| offered == name).map(|(_, it)| it);
            let zeros = || fallback.as_ref().map(|(kind, zeros)| zeros.get_or_init(|| kind.create(device, name)));
            let resource = offered.or_else(zeros).unwrap_or_else(|| panic!("nothing is bound to `{name}`"));
            entries.push(wgpu::BindGroupEntry { binding: *binding, resource: resource.binding() });
        }
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries: &entries })
    }
}
