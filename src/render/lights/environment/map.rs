//! An environment map on the GPU.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use exr::prelude::f16;
use image::Rgb32FImage;

use super::importance::Importance;
use super::prefilter;
use crate::gpu::{Resources, TextureShape};
use crate::platform::{Progress, checksum, compute};
use crate::render::assets::Asset;
use crate::render::prelude::*;
use crate::scene::{read_environment, sky};
use crate::settings::{BuiltInEnvironment, EnvironmentSource};

const MAX_WIDTH: u32 = 2048;
/// The most cells across the table that the sky is sampled by.
const MAX_CELLS: u32 = 512;
const MAX_HALF_FLOAT: f32 = 60000.0;

pub struct Environment {
    resources: Resources,
    /// What the textures' values are to be multiplied by.
    pub(super) scale: f32,
    /// Roughly, for choosing a range of numbers.
    pub mean: f32,
    /// The share of the sky's rays that aim at its bright parts.
    pub(super) bright_share: f32,
    /// Tells two versions of one file apart.
    pub checksum: u32,
}

impl Asset for Environment {
    fn is_chosen(&self, settings: &Settings) -> bool {
        settings.has_environment()
    }

    fn resources(&self) -> &[(&'static str, Resource)] {
        &self.resources
    }
}

impl Environment {
    /// Gives None if the source is `none`.
    pub async fn open(gpu: &Gpu, source: &EnvironmentSource) -> Result<Option<Arc<Self>>> {
        let levels = match source {
            EnvironmentSource::BuiltIn(BuiltInEnvironment::None) => return Ok(None),
            EnvironmentSource::BuiltIn(BuiltInEnvironment::White) => {
                mipmaps(Rgb32FImage::from_pixel(16, 8, [1.0; 3].into()))
            }
            EnvironmentSource::BuiltIn(BuiltInEnvironment::Sky) => mipmaps(sky()),
            EnvironmentSource::File(path) => {
                let read = |path: PathBuf, _: &Progress| Ok(Mipmaps(mipmaps(read_environment(&path)?)));
                compute(read, path.clone(), &Progress::default()).await?.0
            }
        };
        gpu.guarded(Self::upload(gpu, levels)).await.map(|environment| Some(Arc::new(environment)))
    }

    async fn upload(gpu: &Gpu, levels: Vec<Rgb32FImage>) -> Result<Self> {
        let mean = levels.last().map_or(0.0, |level| level.iter().sum::<f32>() / 6.0);
        let scale = (levels[0].iter().copied().fold(0.0, f32::max) / MAX_HALF_FLOAT).max(mean).max(1e-20);
        let checksum = checksum(bytemuck::cast_slice(&levels[0]));
        let size = Size::new(levels[0].width(), levels[0].height());
        let importance = Importance::of(&levels[(size.width / MAX_CELLS).max(1).ilog2() as usize]);
        let table = bytemuck::cast_slice(&importance.table);
        let table = gpu.filled_texture("environment_cdf", importance.size, TextureFormat::R32Float, table);
        let shape = TextureShape { mip_levels: levels.len() as u32, ..size.into() };
        let map = gpu.texture("environment", shape, TextureFormat::Rgba16Float, TextureUsages::COPY_DST);
        for (mip_level, level) in (0..).zip(levels) {
            let halves = level.pixels().flat_map(|pixel| (Vec3::from(pixel.0) / scale).extend(1.0).to_array());
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, ..map.texture().as_image_copy() },
                &halves.flat_map(|part| f16::from_f32(part).to_le_bytes()).collect::<Vec<_>>(),
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(8 * level.width()), ..Default::default() },
                map.texture().size().mip_level_size(mip_level, wgpu::TextureDimension::D2),
            );
        }
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let mut resources = vec![
            ("environment_map", map.into()),
            ("environment_cdf", table.into()),
            ("environment_sampler", Resource::Sampler(sampler)),
        ];
        prefilter::run(gpu, &mut resources, size.width).await?;
        Ok(Self { resources, scale, mean, bright_share: importance.share, checksum })
    }
}

#[derive(serde::Deserialize, serde::Serialize)]
struct Mipmaps(#[serde(with = "crate::scene::transfer::images")] Vec<Rgb32FImage>);

fn mipmaps(mut image: Rgb32FImage) -> Vec<Rgb32FImage> {
    // Halving is exact only from a power of two, and a small sun must keep its power.
    let width = image.width().max(2).next_power_of_two();
    if image.dimensions() != (width, width / 2) {
        // It goes by the texels' centres, or the sky would turn by half a texel.
        let nearest = |x: u32, y: u32| {
            *image.get_pixel((2 * x + 1) * image.width() / (2 * width), (2 * y + 1) * image.height() / width)
        };
        image = Rgb32FImage::from_fn(width, width / 2, nearest);
    }
    let levels = std::iter::successors(Some(image), |image| (image.height() > 1).then(|| halved(image)));
    levels.filter(|level| level.width() <= MAX_WIDTH).collect()
}

/// The `image` crate's own filters clamp light to 1.
fn halved(image: &Rgb32FImage) -> Rgb32FImage {
    Rgb32FImage::from_fn(image.width() / 2, image.height() / 2, |x, y| {
        let quarters = (0..4).map(|quarter| Vec3::from(image.get_pixel(2 * x + quarter % 2, 2 * y + quarter / 2).0));
        (quarters.sum::<Vec3>() / 4.0).to_array().into()
    })
}
