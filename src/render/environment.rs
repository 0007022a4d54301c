//! An environment map on the GPU, with all that is worked out from it once.

use std::sync::Arc;

use anyhow::Result;
use exr::prelude::f16;
use glam::Vec3;
use image::Rgb32FImage;
use wgpu::{TextureFormat, TextureUsages};

use super::passes::Passes;
use crate::gpu::{Gpu, Resource};
use crate::scene::{read_environment, sky};
use crate::settings::{BuiltInEnvironment, EnvironmentSource, Size};

const WIDEST: u32 = 2048;
const FORMAT: TextureFormat = TextureFormat::Rgba16Float;
const LARGEST_HALF_FLOAT: f32 = 60000.0;
pub(super) const BLURRED_LEVELS: u32 = 6;

pub struct Environment {
    pub(super) resources: Vec<(&'static str, Resource)>,
    /// What the textures' values are to be multiplied by.
    pub(super) scale: f32,
    /// Roughly, for choosing a range of numbers.
    pub(super) mean: f32,
}

impl Environment {
    /// None if the source is `none`. It blocks, without holding up the window.
    pub fn open(gpu: &Gpu, passes: &Passes, source: &EnvironmentSource) -> Result<Option<Arc<Self>>> {
        let image = match source {
            EnvironmentSource::BuiltIn(BuiltInEnvironment::None) => return Ok(None),
            EnvironmentSource::BuiltIn(BuiltInEnvironment::White) => Rgb32FImage::from_pixel(16, 8, [1.0; 3].into()),
            EnvironmentSource::BuiltIn(BuiltInEnvironment::Sky) => sky(),
            EnvironmentSource::File(path) => read_environment(path)?,
        };
        gpu.guarded(|| {
            let environment = Self::upload(gpu, image);
            passes.prefilter.run(gpu, &environment)?;
            Ok(Some(Arc::new(environment)))
        })
    }

    /// Stands in while there is none.
    pub(super) fn black(gpu: &Gpu) -> Self {
        Self::upload(gpu, Rgb32FImage::new(2, 1))
    }

    pub(super) fn texture(&self, name: &str) -> &wgpu::TextureView {
        match self.resources.iter().find(|(known, _)| *known == name) {
            Some((_, Resource::Texture(view))) => view,
            _ => unreachable!("an environment has no texture `{name}`"),
        }
    }

    fn upload(gpu: &Gpu, mut image: Rgb32FImage) -> Self {
        // Halving is exact only from a power of two, and a small sun must keep its power.
        let width = image.width().max(2).next_power_of_two();
        if image.dimensions() != (width, width / 2) {
            let nearest = |x, y| *image.get_pixel(x * image.width() / width, y * image.height() / (width / 2));
            image = Rgb32FImage::from_fn(width, width / 2, nearest);
        }
        let levels = std::iter::successors(Some(image), |image| (image.height() > 1).then(|| halved(image)));
        let levels: Vec<_> = levels.filter(|level| level.width() <= WIDEST).collect();
        let mean = levels.last().map_or(0.0, |level| level.iter().sum::<f32>() / 6.0);
        let scale = (levels[0].iter().copied().fold(0.0, f32::max) / LARGEST_HALF_FLOAT).max(mean).max(1e-20);

        let texture = |size: Size, layers, mip_level_count| {
            gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("environment"),
                size: wgpu::Extent3d { width: size.width, height: size.height, depth_or_array_layers: layers },
                mip_level_count,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: FORMAT,
                usage: TextureUsages::TEXTURE_BINDING | TextureUsages::STORAGE_BINDING | TextureUsages::COPY_DST,
                view_formats: &[],
            })
        };
        let map = texture(Size::new(levels[0].width(), levels[0].height()), 1, levels.len() as u32);
        for (mip_level, level) in (0..).zip(&levels) {
            let halves = level.pixels().flat_map(|pixel| (Vec3::from(pixel.0) / scale).extend(1.0).to_array());
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, ..map.as_image_copy() },
                &halves.flat_map(|part| f16::from_f32(part).to_le_bytes()).collect::<Vec<_>>(),
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(8 * level.width()), ..Default::default() },
                map.size().mip_level_size(mip_level, wgpu::TextureDimension::D2),
            );
        }
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let (view, blurred) = (
            |texture: wgpu::Texture| Resource::Texture(texture.create_view(&Default::default())),
            map.width().clamp(16, 256),
        );
        let harmonics =
            gpu.texture("harmonics", Size::new(9, 1), TextureFormat::Rgba32Float, TextureUsages::STORAGE_BINDING);
        let resources = vec![
            ("environment_map", view(map)),
            ("environment_sampler", Resource::Sampler(sampler)),
            ("environment_harmonics", Resource::Texture(harmonics)),
            ("prefiltered", view(texture(Size::new(blurred, blurred / 2), BLURRED_LEVELS, 1))),
            ("exact_diffuse", view(texture(Size::new(blurred.min(32), blurred.min(32) / 2), 1, 1))),
            ("split_sum_table", view(texture(Size::new(32, 32), 1, 1))),
        ];
        Self { resources, scale, mean }
    }
}

/// The `image` crate's own filters clamp light to 1.
fn halved(image: &Rgb32FImage) -> Rgb32FImage {
    Rgb32FImage::from_fn(image.width() / 2, image.height() / 2, |x, y| {
        let quarters = (0..4).map(|quarter| Vec3::from(image.get_pixel(2 * x + quarter % 2, 2 * y + quarter / 2).0));
        (quarters.sum::<Vec3>() / 4.0).to_array().into()
    })
}
