//! The textures and buffers that passes write and later passes read.

use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::passes::{denoise, pyramid};
use crate::gpu::{Gpu, Resource};
use crate::settings::Size;

pub const Z_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// Albedo, depth, and two packed normals: 20 of the 32 bytes that a pass may write.
pub const GBUFFER_FORMATS: [TextureFormat; 3] =
    [TextureFormat::Rgba16Float, TextureFormat::R32Float, TextureFormat::Rg32Uint];

/// Everything that has the picture's size.
pub struct Targets {
    pub size: Size,
    pub gbuffer: [TextureView; 3],
    pub z_buffer: TextureView,
    visibility: TextureView,
    direct: TextureView,
    /// Direct light plus the earlier bounces, once there are any.
    pub fed_back: Option<TextureView>,
    pub pyramid: pyramid::Pyramid,
    pub indirect: wgpu::Buffer,
    /// The rays from before the camera moved, if it has.
    pub history: Option<TextureView>,
    /// Stands in for what the denoiser has not made.
    no_estimates: TextureView,
    no_variance: TextureView,
    pub depth_extremes: wgpu::Buffer,
    /// Stands in for the probe's log where the same code runs without recording.
    unused_log: wgpu::Buffer,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: Size) -> Self {
        let drawn = |label, format| gpu.texture(label, size, format, TextureUsages::RENDER_ATTACHMENT);
        let computed = |label, format| gpu.texture(label, size, format, TextureUsages::STORAGE_BINDING);
        Self {
            size,
            gbuffer: GBUFFER_FORMATS.map(|format| drawn("gbuffer", format)),
            z_buffer: drawn("z-buffer", Z_FORMAT),
            visibility: computed("visibility", TextureFormat::R32Float),
            direct: computed("direct", TextureFormat::Rgba32Float),
            fed_back: None,
            history: None,
            no_estimates: denoise::estimates(gpu, Size::new(1, 1)),
            no_variance: gpu.texture("no variance", Size::new(1, 1), TextureFormat::R32Float, TextureUsages::empty()),
            pyramid: pyramid::Pyramid::new(gpu, size),
            indirect: gpu.storage("indirect", 16 * u64::from(size.area())),
            depth_extremes: gpu.storage("depth extremes", 8),
            unused_log: gpu.storage("unused log", 256),
        }
    }

    pub fn bind(&self) -> Vec<(&'static str, Resource)> {
        let [albedo, depth, normal] = &self.gbuffer;
        vec![
            ("albedo_texture", albedo.into()),
            ("depth_texture", depth.into()),
            ("normal_texture", normal.into()),
            ("visibility_texture", (&self.visibility).into()),
            ("visibility_out", (&self.visibility).into()),
            ("direct_texture", (&self.direct).into()),
            ("direct_out", (&self.direct).into()),
            ("pyramid", (&self.pyramid.levels).into()),
            ("radiance_texture", self.fed_back.as_ref().unwrap_or(&self.direct).into()),
            ("indirect_light", (&self.indirect).into()),
            ("shown_direct", (&self.direct).into()),
            ("shown_bounce", (&self.indirect).into()),
            ("depth_extremes", (&self.depth_extremes).into()),
            ("step_log", (&self.unused_log).into()),
            ("tap_log", (&self.unused_log).into()),
            ("true_visibilities", (&self.unused_log).into()),
            ("moment_sums", (&self.no_estimates).into()),
            ("weight_log", (&self.unused_log).into()),
            ("history_texture", self.history.as_ref().unwrap_or(&self.no_estimates).into()),
            ("filtered_texture", (&self.no_estimates).into()),
            ("variance_texture", (&self.no_variance).into()),
        ]
    }
}

pub fn shadow_map(gpu: &Gpu, resolution: u32) -> TextureView {
    gpu.texture("shadow map", Size::new(resolution, resolution), Z_FORMAT, TextureUsages::RENDER_ATTACHMENT)
}
