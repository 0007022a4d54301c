//! Finding an adapter, and keeping what goes wrong on its device.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use encase::ShaderType;
use encase::internal::WriteInto;
use parking_lot::Mutex;

use crate::settings::Size;

pub const NO_ADAPTER: &str = "no usable GPU adapter was found. Install your graphics card's Vulkan, Metal or \
    DirectX 12 driver; on Debian or Ubuntu, `sudo apt install mesa-vulkan-drivers libvulkan1` covers Intel and \
    AMD, and works without a GPU too";

#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub adapter: wgpu::AdapterInfo,
    /// Only the first is kept: one failed resource fails every call that uses it.
    first_error: Arc<Mutex<Option<anyhow::Error>>>,
    loss: Arc<OnceLock<String>>,
    /// The entry points of the kernels that have been compiled.
    #[cfg(test)]
    pub compiled: Arc<Mutex<Vec<String>>>,
}

/// The most powerful adapter that can run compute shaders and draw to `surface`.
pub fn choose_adapter(adapters: &[wgpu::Adapter], surface: Option<&wgpu::Surface>) -> Option<wgpu::Adapter> {
    use wgpu::DeviceType::*;
    let usable = adapters.iter().filter(|adapter| {
        adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
            && surface.is_none_or(|surface| adapter.is_surface_supported(surface))
    });
    let rank = |info: wgpu::AdapterInfo| {
        let order = [DiscreteGpu, IntegratedGpu, VirtualGpu, Other, Cpu];
        (order.iter().position(|kind| *kind == info.device_type), info.backend == wgpu::Backend::Gl)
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

impl Gpu {
    pub fn headless() -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        let adapter = choose_adapter(&adapters, None).context(NO_ADAPTER)?;
        let (device, queue) = pollster::block_on(adapter.request_device(&device_descriptor(&adapter)))
            .with_context(|| format!("cannot start the GPU adapter {}", adapter.get_info().name))?;
        Ok(Self::adopt(device, queue, adapter.get_info()))
    }

    /// Takes over a device's errors, which would otherwise panic.
    pub fn adopt(device: wgpu::Device, queue: wgpu::Queue, adapter: wgpu::AdapterInfo) -> Self {
        let gpu = Self {
            device,
            queue,
            adapter,
            first_error: Arc::default(),
            loss: Arc::default(),
            #[cfg(test)]
            compiled: Arc::default(),
        };
        let first_error = gpu.first_error.clone();
        gpu.device.on_uncaptured_error(Arc::new(move |error| {
            if is_resize_race(&error) {
                return;
            }
            first_error.lock().get_or_insert_with(|| describe(&error));
        }));
        let loss = gpu.loss.clone();
        gpu.device.set_device_lost_callback(move |reason, message| {
            loss.get_or_init(|| if message.is_empty() { format!("{reason:?}") } else { message });
        });
        gpu
    }

    pub fn is_software(&self) -> bool {
        self.adapter.device_type == wgpu::DeviceType::Cpu
    }

    /// Fails if anything has gone wrong on the device since the last check.
    pub fn check(&self) -> Result<()> {
        let error = self.first_error.lock().take();
        self.loss().or(error).map_or(Ok(()), Err)
    }

    /// Why the device can no longer be used, if it cannot.
    pub fn loss(&self) -> Option<anyhow::Error> {
        self.loss
            .get()
            .map(|cause| anyhow!(tr!("the GPU stopped answering, and its driver dropped the device (%{cause})", cause)))
    }

    /// Keeps this thread's errors during `work` apart from those of any other thread.
    pub fn guarded<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let validation = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let memory = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let done = work();
        let error = pollster::block_on(memory.pop()).or(pollster::block_on(validation.pop()));
        error.map_or(done, |error| Err(describe(&error)))
    }

    /// Lets finished work call back, without waiting for the rest.
    pub fn poll(&self) {
        // A failed poll means a lost device, which `check` reports.
        self.device.poll(wgpu::PollType::Poll).ok();
    }

    pub fn wait(&self) -> Result<()> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.check()?;
        waited.map(drop).with_context(|| tr!("cannot wait for the GPU"))
    }

    /// Sleeps between polls, because a poll that waits would keep other threads from submitting.
    pub fn idle_until(&self, is_done: impl Fn() -> bool) -> Result<()> {
        while !is_done() {
            self.loss().map_or(Ok(()), Err)?;
            std::thread::sleep(std::time::Duration::from_millis(4));
            self.poll();
        }
        Ok(())
    }

    /// For a background thread: waits until all that has been submitted is finished, so that the window's work gets in between.
    pub fn take_turns(&self) -> Result<()> {
        let finished = self.when_finished();
        self.idle_until(|| finished.get().is_some())
    }

    /// Holds the time at which all that has been submitted was seen to be finished.
    pub fn when_finished(&self) -> Arc<OnceLock<Instant>> {
        let finished = Arc::new(OnceLock::new());
        let signal = finished.clone();
        self.queue.on_submitted_work_done(move || _ = signal.set(Instant::now()));
        finished
    }

    /// A zeroed buffer.
    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn storage(&self, label: &str, size: u64) -> wgpu::Buffer {
        self.buffer(label, size, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC)
    }

    pub fn filled(&self, label: &str, bytes: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let buffer = self.buffer(label, bytes.len() as u64, usage);
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    pub fn uniform<T: ShaderType + WriteInto>(&self, value: &T) -> wgpu::Buffer {
        let mut bytes = encase::UniformBuffer::new(Vec::new());
        bytes.write(value).expect("a Vec grows to fit");
        self.filled(std::any::type_name::<T>(), bytes.as_ref(), wgpu::BufferUsages::UNIFORM)
    }

    /// A texture that shaders can read, and that can also be used as `usage` says.
    pub fn texture(
        &self,
        label: &str,
        size: Size,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }
}

/// wgpu refuses to resize the window's surface while another thread submits. egui then finds the surface
/// outdated and resizes it again, so nothing is lost.
fn is_resize_race(error: &wgpu::Error) -> bool {
    use wgpu::wgc::present::ConfigureSurfaceError::GpuWaitTimeout;
    let mut causes = std::iter::successors(std::error::Error::source(error), |cause| cause.source());
    causes.any(|cause| matches!(cause.downcast_ref(), Some(GpuWaitTimeout)))
}

fn describe(error: &wgpu::Error) -> anyhow::Error {
    match error {
        wgpu::Error::OutOfMemory { .. } => {
            anyhow!(tr!("the GPU ran out of memory; try a smaller picture, shadow map or scene"))
        }
        _ => anyhow!(tr!("GPU error: %{error}", error)),
    }
}
