//! What a traced ray can look up about the material that it hits.

use glam::{Affine2, Vec4};
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::gpu::{Commands, Gpu, TextureShape};
use crate::render::scene::{GpuScene, resample};
use crate::scene::{Bvh, Material};
use crate::settings::Size;

const LAYER_SIDE: u32 = 1024;

/// Each material has three texels, which `shaders/reference/bvh.wgsl` explains. The ground's are zeros.
pub fn material_table(gpu: &Gpu, bvh: &Bvh, GpuScene { data: scene, .. }: &GpuScene) -> TextureView {
    const PER_ROW: usize = 256;
    let entry = |(index, material): (usize, &Material)| {
        let map = material.normal_map_from_traced_uv().zip(bvh.normal_maps.get(&index));
        let (Affine2 { matrix2, translation }, flags) = map.map_or((Affine2::IDENTITY, 0), |(uv, &flags)| (uv, flags));
        let emission = material.mean_emission(&scene.images).extend(material.is_lamp.into());
        [emission, Vec4::from(matrix2.to_cols_array()), (translation, flags as f32, material.normal_scale).into()]
    };
    let mut entries: Vec<[Vec4; 3]> = scene.materials.iter().enumerate().map(entry).collect();
    entries.resize((entries.len() + 1).next_multiple_of(PER_ROW), Default::default());
    let size = Size::new(3 * PER_ROW as u32, (entries.len() / PER_ROW) as u32);
    gpu.filled_texture("material table", size, TextureFormat::Rgba32Float, bytemuck::cast_slice(&entries))
}

/// Each texture is drawn into its tile through its own sampler and mipmaps.
pub fn draw_tiles(gpu: &Gpu, bvh: &Bvh, scene: &GpuScene, tile_side: u32) -> TextureView {
    let per_row = LAYER_SIDE / tile_side;
    let side = if bvh.tiles.is_empty() { 1 } else { LAYER_SIDE };
    let shape = TextureShape::array(Size::new(side, side), (bvh.tiles.len() as u32).div_ceil(per_row * per_row).max(1));
    let array = gpu.texture("tiles", shape, TextureFormat::Rgba8UnormSrgb, TextureUsages::RENDER_ATTACHMENT);
    let mut commands = Commands::new(gpu, Vec::new());
    for (tile, source) in
        (0..).zip(&bvh.tiles).filter_map(|(tile, it)| Some((tile, scene.image_of(it.texture, it.is_normal_map)?)))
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
