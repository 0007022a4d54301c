//! Compiling WGSL, and binding resources by the names that it gives them.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use parking_lot::Mutex;
use wgpu::naga;

use super::{Gpu, Resource};

/// WGSL constants for an enum's variants, such as `const SAMPLING_COSINE = 0u;`, and for their count.
pub fn constants(prefix: &str, variants: &[&str]) -> String {
    let line = |(index, name): (usize, &&str)| {
        format!("const {prefix}_{} = {index}u;\n", name.replace('-', "_").to_uppercase())
    };
    variants.iter().chain(&["count"]).enumerate().map(line).collect()
}

#[derive(Clone)]
pub struct Shader {
    pub module: wgpu::ShaderModule,
    parsed: Arc<naga::Module>,
    analysis: Arc<naga::valid::ModuleInfo>,
}

impl Shader {
    /// Compiles one of the program's own shaders; an error in it is a bug, and panics.
    pub fn new(gpu: &Gpu, label: &str, source: &str) -> Self {
        Self::try_new(gpu, label, source).unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn try_new(gpu: &Gpu, label: &str, source: &str) -> Result<Self> {
        let parsed = naga::front::wgsl::parse_str(source)
            .map_err(|error| anyhow!(error.emit_to_string_with_path(source, label)))?;
        let analysis = naga::valid::Validator::new(
            naga::valid::ValidationFlags::all(),
            naga::valid::Capabilities::SHADER_FLOAT16_IN_FLOAT32,
        )
        .validate(&parsed)
        .map_err(|error| anyhow!(error.emit_to_string_with_path(source, label)))?;
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source });
        Ok(Self { module, parsed: parsed.into(), analysis: analysis.into() })
    }

    pub fn kernel(&self, gpu: &Gpu, entry: &str, overrides: &[(&str, f64)]) -> Kernel {
        #[cfg(test)]
        gpu.compiled.lock().push(format!("{entry} {overrides:?}"));
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: None,
            module: &self.module,
            entry_point: Some(entry),
            compilation_options: wgpu::PipelineCompilationOptions { constants: overrides, ..Default::default() },
            cache: None,
        });
        let [width, height, _] = self.parsed.entry_points[self.entry_index(entry)].workgroup_size;
        let bindings = self.bindings(pipeline.get_bind_group_layout(0), &[entry]);
        Kernel { pipeline, bindings, workgroup: [width, height] }
    }

    /// One kernel for each value of the override constant `choice`.
    pub fn kernels(&self, entry: &'static str, choice: &'static str, overrides: &'static [(&str, f64)]) -> Kernels {
        let shader = self.clone();
        Kernels::new(move |gpu, value| shader.kernel(gpu, entry, &[overrides, &[(choice, value.into())]].concat()))
    }

    /// The resources that a pipeline made of these entry points uses.
    pub fn bindings(&self, layout: wgpu::BindGroupLayout, entries: &[&str]) -> Bindings {
        let uses = |global: naga::Handle<naga::GlobalVariable>, entry: &str| {
            !self.analysis.get_entry_point(self.entry_index(entry))[global].is_empty()
        };
        let globals = self.parsed.global_variables.iter();
        let used: Vec<_> = globals.filter(|(global, _)| entries.iter().any(|entry| uses(*global, entry))).collect();
        let uniforms = used.iter().filter(|(_, global)| global.space == naga::AddressSpace::Uniform).count();
        assert!(uniforms <= 3, "{entries:?} would crash software Vulkan; see FrameUniform");
        let slots = used.iter().filter_map(|(_, global)| Some((global.name.clone()?, global.binding?.binding)));
        Bindings { layout, slots: slots.collect() }
    }

    fn entry_index(&self, entry: &str) -> usize {
        let found = self.parsed.entry_points.iter().position(|point| point.name == entry);
        found.unwrap_or_else(|| panic!("the shader has no entry point `{entry}`"))
    }
}

pub struct Kernel {
    pub(super) pipeline: wgpu::ComputePipeline,
    pub(super) bindings: Bindings,
    pub(super) workgroup: [u32; 2],
}

type Compile = dyn Fn(&Gpu, u32) -> Kernel + Send + Sync;

/// Variants of a kernel, by number.
pub struct Kernels {
    compile: Box<Compile>,
    compiled: Mutex<HashMap<u32, Arc<OnceLock<Arc<Kernel>>>>>,
}

impl Kernels {
    pub fn new(compile: impl Fn(&Gpu, u32) -> Kernel + Send + Sync + 'static) -> Self {
        Self { compile: Box::new(compile), compiled: Mutex::default() }
    }

    /// Each is compiled when it is first used.
    pub fn get(&self, gpu: &Gpu, value: u32) -> Arc<Kernel> {
        // Only a thread that wants the same kernel waits for it.
        let slot = self.compiled.lock().entry(value).or_default().clone();
        slot.get_or_init(|| (self.compile)(gpu, value).into()).clone()
    }
}

pub struct Bindings {
    layout: wgpu::BindGroupLayout,
    slots: Vec<(String, u32)>,
}

impl Bindings {
    /// Takes each resource that the shader names from the first list that has it.
    pub fn group(&self, gpu: &Gpu, lists: &[&[(&str, Resource)]]) -> wgpu::BindGroup {
        let entry = |(name, binding): &(String, u32)| {
            let found = lists.iter().copied().flatten().find(|(offered, _)| offered == name);
            let (_, resource) = found.unwrap_or_else(|| panic!("nothing is bound to `{name}`"));
            wgpu::BindGroupEntry { binding: *binding, resource: resource.binding() }
        };
        let entries: Vec<_> = self.slots.iter().map(entry).collect();
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        })
    }
}
