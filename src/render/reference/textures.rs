//! What a traced ray can look up about the material that it hits.

use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::gpu::{Commands, Gpu, TextureShape};
use crate::render::scene::{GpuScene, resample};
use crate::scene::Bvh;
use crate::settings::Size;

const LAYER_SIDE: u32 = 1024;

pub fn material_table(gpu: &Gpu, GpuScene { data: scene, .. }: &GpuScene) -> TextureView {
    const WIDTH: u32 = 256;
    let mut entries: Vec<_> = scene.materials.iter().map(|it| it.mean_emission_and_metalness(&scene.images)).collect();
    let size = Size::new(WIDTH, entries.len() as u32 / WIDTH + 1);
    entries.resize(size.area() as usize, Default::default());
    let table = gpu.texture("material table", size, TextureFormat::Rgba32Float, TextureUsages::COPY_DST);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(16 * WIDTH), ..Default::default() };
    let texture = table.texture();
    gpu.queue.write_texture(texture.as_image_copy(), bytemuck::cast_slice(&entries), layout, texture.size());
    table
}

/// Each texture is drawn into its tile through its own sampler and mipmaps.
pub fn draw_tiles(gpu: &Gpu, bvh: &Bvh, scene: &GpuScene, tile_side: u32) -> TextureView {
    let per_row = LAYER_SIDE / tile_side;
    let side = if bvh.tiles.is_empty() { 1 } else { LAYER_SIDE };
    let shape = TextureShape::array(Size::new(side, side), (bvh.tiles.len() as u32).div_ceil(per_row * per_row).max(1));
    let array = gpu.texture("tiles", shape, TextureFormat::Rgba8UnormSrgb, TextureUsages::RENDER_ATTACHMENT);
    let mut commands = Commands::new(gpu, Vec::new());
    for (tile, source) in (0..).zip(&bvh.tiles).filter_map(|(tile, texture)| Some((tile, scene.base_colour(texture)?)))
    {
        let layer = array.texture().create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer: tile / (per_row * per_row),
            array_layer_count: Some(1),
            ..Default::default()
        });
        let square = [tile % per_row * tile_side, tile / per_row % per_row * tile_side, tile_side];
        resample::draw(&mut commands, source, &layer, Some(square));
    }
    commands.submit();
    array
}
