//! Bringing results back from the GPU without waiting for them.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use bytemuck::Pod;
use encase::ShaderType;
use encase::internal::CreateFrom;
use image::{ImageBuffer, Rgba};

use super::{Commands, Gpu};

/// Reads a value that a shader wrote to a storage buffer.
pub fn decode<T: ShaderType + CreateFrom>(bytes: &[u8]) -> T {
    encase::StorageBuffer::new(bytes).create().expect("the buffer was sized for this type")
}

type Interpret<T> = Box<dyn FnOnce(&[u8]) -> T + Send>;

/// Bytes on their way from the GPU, with all that is needed to make sense of them.
pub struct Readback<T> {
    staging: wgpu::Buffer,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
    interpret: Interpret<T>,
}

impl<T> Readback<T> {
    /// Submits `commands`, then fetches the buffers' contents, one after another.
    pub fn of_buffers(
        mut commands: Commands,
        buffers: &[&wgpu::Buffer],
        interpret: impl FnOnce(&[u8]) -> T + Send + 'static,
    ) -> Self {
        let size = buffers.iter().map(|buffer| buffer.size()).sum();
        let staging = commands.gpu.buffer("readback", size, wgpu::BufferUsages::MAP_READ);
        let mut offset = 0;
        for buffer in buffers {
            commands.encoder.copy_buffer_to_buffer(buffer, 0, &staging, offset, buffer.size());
            offset += buffer.size();
        }
        Self::start(commands, staging, Box::new(interpret))
    }

    fn start(commands: Commands, staging: wgpu::Buffer, interpret: Interpret<T>) -> Self {
        commands.submit();
        let mapped = Arc::new(OnceLock::new());
        let signal = mapped.clone();
        staging.map_async(wgpu::MapMode::Read, .., move |result| drop(signal.set(result)));
        Self { staging, mapped, interpret }
    }

    /// Takes the result out of `slot` if it has arrived. Something must poll the device.
    pub fn take_if_ready(slot: &mut Option<Self>) -> Option<Result<T>> {
        slot.take_if(|readback| readback.mapped.get().is_some()).map(Self::finish)
    }

    /// Blocks until the result arrives. It is only for the command line.
    pub fn wait(self, gpu: &Gpu) -> Result<T> {
        gpu.wait()?;
        // Another thread's poll may be the one that runs the callback.
        self.mapped.wait();
        self.finish()
    }

    /// Waits for the value without blocking, as a job must.
    pub async fn fetch(self, gpu: &Gpu) -> Result<T> {
        gpu.poll_until(|| self.mapped.get().is_some()).await?;
        self.finish()
    }

    fn finish(self) -> Result<T> {
        let bytes = self.staging.get_mapped_range(..).context("cannot read a result back from the GPU")?;
        Ok((self.interpret)(&bytes))
    }
}

impl<Part: Pod> Readback<ImageBuffer<Rgba<Part>, Vec<Part>>>
where
    Rgba<Part>: image::Pixel<Subpixel = Part>,
{
    /// Submits `commands`, then fetches a texture of four such parts a texel.
    pub fn of_texture(mut commands: Commands, texture: &wgpu::Texture) -> Self {
        let (width, height) = (texture.width(), texture.height());
        let row_bytes = size_of::<[Part; 4]>() as u32 * width;
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let staging = commands.gpu.buffer("readback", u64::from(stride * height), wgpu::BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &staging, layout };
        commands.encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        let interpret = move |bytes: &[u8]| {
            let mut image = ImageBuffer::new(width, height);
            let rows = bytemuck::cast_slice_mut::<Part, u8>(&mut image).chunks_mut(row_bytes as usize);
            rows.zip(bytes.chunks(stride as usize)).for_each(|(row, padded)| row.copy_from_slice(&padded[..row.len()]));
            image
        };
        Self::start(commands, staging, Box::new(interpret))
    }
}
