//! Choosing an adapter, and what to ask of it.

pub const NO_ADAPTER: &str = "no usable GPU adapter was found. Install your graphics card's Vulkan, Metal or \
    DirectX 12 driver, since OpenGL is not enough. On Debian or Ubuntu, `sudo apt install mesa-vulkan-drivers libvulkan1` covers Intel and \
    AMD, and works without a GPU too";

/// The most powerful adapter that can run compute shaders and draw to `surface`. OpenGL lacks formats and limits that
/// the passes need.
pub fn choose_adapter(adapters: &[wgpu::Adapter], surface: Option<&wgpu::Surface>) -> Option<wgpu::Adapter> {
    use wgpu::DeviceType::*;
    let usable = adapters.iter().filter(|adapter| {
        adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
            && adapter.get_info().backend != wgpu::Backend::Gl
            && surface.is_none_or(|surface| adapter.is_surface_supported(surface))
    });
    let rank = |info: wgpu::AdapterInfo| {
        let order = [DiscreteGpu, IntegratedGpu, VirtualGpu, Other, Cpu];
        order.iter().position(|kind| *kind == info.device_type)
    };
    usable.min_by_key(|adapter| rank(adapter.get_info())).cloned()
}

/// Asks for no more than WebGPU's default limits, and no more than the adapter has.
pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
    wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits::default().or_worse_values_from(&adapter.limits()),
        required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
        // In larger blocks, one small buffer would keep a whole picture's memory from being freed.
        memory_hints: wgpu::MemoryHints::Manual { suballocated_device_memory_block_size: (4 << 20)..(4 << 20) },
        ..Default::default()
    }
}
