//! A scene's images and samplers on the GPU, each uploaded once, with mipmaps.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use image::RgbaImage;
use wgpu::{FilterMode, MipmapFilterMode, TextureUsages};

use super::resample;
use crate::gpu::{Commands, Gpu, Resource};
use crate::platform::Progress;
use crate::scene::{Material, Sampler, Scene, Texture, Wrap, thumbnail};

/// Colours are stored in sRGB; anything else is stored as it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Content {
    Colour,
    Data,
}

/// Each texture, with the names of its image and its sampler in WGSL.
pub(super) fn slots(material: &Material) -> [([&'static str; 2], Option<Texture>, Content); 10] {
    let pbr = &material.pbr;
    [
        (["base_colour_image", "base_colour_sampler"], material.base_colour_texture, Content::Colour),
        (["normal_image", "normal_sampler"], material.normal_texture, Content::Data),
        (["roughness_image", "roughness_sampler"], pbr.roughness_texture(), Content::Data),
        (["occlusion_image", "occlusion_sampler"], pbr.occlusion_texture, Content::Data),
        (["emission_image", "emission_sampler"], pbr.emission_texture, Content::Colour),
        (["coat_image", "coat_sampler"], pbr.clear_coat_texture, Content::Data),
        (["coat_roughness_image", "coat_roughness_sampler"], pbr.clear_coat_roughness_texture, Content::Data),
        (["sheen_image", "sheen_sampler"], pbr.principled.sheen_texture, Content::Colour),
        (["specular_image", "specular_sampler"], pbr.principled.specular_texture, Content::Data),
        (["anisotropy_image", "anisotropy_sampler"], pbr.principled.anisotropy_texture, Content::Data),
    ]
}

pub struct TextureStore<'a> {
    gpu: &'a Gpu,
    views: HashMap<(Option<usize>, Content), wgpu::TextureView>,
    samplers: HashMap<Sampler, wgpu::Sampler>,
}

impl<'a> TextureStore<'a> {
    /// Uploads one image at a time and leaves its thumbnail in the scene, so that only one is ever held twice.
    pub async fn take_images(gpu: &'a Gpu, scene: &mut Scene, progress: &Progress) -> Result<Self> {
        let slots = scene.materials.iter().flat_map(slots);
        let uses: HashSet<_> = slots.filter_map(|(_, texture, content)| Some((texture?.image, content))).collect();
        let (mut store, count) = (Self { gpu, views: HashMap::new(), samplers: HashMap::new() }, scene.images.len());
        for (index, image) in scene.images.iter_mut().enumerate() {
            progress.report("Sending to the GPU", 0.8 + 0.1 * index as f32 / count as f32)?;
            for content in [Content::Colour, Content::Data].into_iter().filter(|&it| uses.contains(&(index, it))) {
                store.views.insert((Some(index), content), Self::upload(gpu, image, content));
            }
            *image = thumbnail(image);
            gpu.flush().await?;
        }
        Ok(store)
    }

    /// The image and its sampler. No texture is a white one.
    pub fn get(&mut self, texture: Option<Texture>, content: Content) -> (Resource, Resource) {
        let key = (texture.map(|texture| texture.image), content);
        let white = || Self::upload(self.gpu, &RgbaImage::from_pixel(1, 1, [255; 4].into()), content);
        self.views.entry(key).or_insert_with(white);
        let sampler = texture.map(|texture| texture.sampler).unwrap_or_default();
        let sampler = self.samplers.entry(sampler).or_insert_with(|| create_sampler(self.gpu, sampler));
        ((&self.views[&key]).into(), Resource::Sampler(sampler.clone()))
    }

    fn upload(gpu: &Gpu, image: &RgbaImage, content: Content) -> wgpu::TextureView {
        let Gpu { device, queue, .. } = gpu;
        let format = match content {
            Content::Colour => wgpu::TextureFormat::Rgba8UnormSrgb,
            Content::Data => wgpu::TextureFormat::Rgba8Unorm,
        };
        let size = wgpu::Extent3d { width: image.width(), height: image.height(), depth_or_array_layers: 1 };
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("image"),
            size,
            mip_level_count: size.max_mips(wgpu::TextureDimension::D2),
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * image.width()), ..Default::default() };
        queue.write_texture(texture.as_image_copy(), image, layout, size);

        // Drawing each level from the one before averages colours as light, not as sRGB bytes.
        let level = |base_mip_level| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        let mut commands = Commands::new(gpu, Vec::new());
        let smooth = Resource::Sampler(create_sampler(
            gpu,
            Sampler { wrap: [Wrap::Clamp; 2], smooth_mipmaps: None, ..Sampler::default() },
        ));
        for index in 1..texture.mip_level_count() {
            resample::draw(&mut commands, (Resource::Texture(level(index - 1)), smooth.clone()), &level(index), None);
        }
        commands.submit();
        texture.create_view(&Default::default())
    }
}

fn create_sampler(gpu: &Gpu, sampler: Sampler) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    let filter = |smooth| if smooth { FilterMode::Linear } else { FilterMode::Nearest };
    let trilinear = sampler.smooth_magnify && sampler.smooth_minify && sampler.smooth_mipmaps == Some(true);
    // A software adapter's anisotropic filter costs more than the rest of the GBuffer.
    let anisotropic = trilinear && !gpu.is_software();
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: filter(sampler.smooth_magnify),
        min_filter: filter(sampler.smooth_minify),
        mipmap_filter: if sampler.smooth_mipmaps == Some(true) {
            MipmapFilterMode::Linear
        } else {
            MipmapFilterMode::Nearest
        },
        // Above zero, or the minifying filter would never be chosen.
        lod_max_clamp: if sampler.smooth_mipmaps.is_some() { 32.0 } else { 0.25 },
        anisotropy_clamp: if anisotropic { 8 } else { 1 },
        ..Default::default()
    })
}
