use crate::gpu::{Commands, Gpu};
use crate::render::Shot;
use crate::render::raster::{self, Raster, Recipe};

pub struct ShadowPass {
    solid: Raster,
    masked: Raster,
}

impl ShadowPass {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = pass_shader!(gpu, "shadow");
        let raster = |fragment| {
            Raster::new(
                gpu,
                &shader,
                Recipe { fragment, nearer: Some(wgpu::CompareFunction::Less), ..Recipe::default() },
            )
        };
        Self { solid: raster(None), masked: raster(Some("cut_out")) }
    }

    /// With the pass switched off, this leaves the map empty.
    pub fn draw(&self, commands: &mut Commands, shot: &Shot, map: &wgpu::TextureView) {
        let mut pass = raster::begin(&mut commands.encoder, &[], map, 1.0);
        for mesh in shot.scene.meshes.iter().filter(|_| shot.settings.passes_shadow) {
            let raster = if mesh.masked { &self.masked } else { &self.solid };
            raster.draw(
                commands.gpu,
                &mut pass,
                &commands.shared,
                mesh,
                mesh.two_sided || shot.settings.shadow_two_sided,
            );
        }
    }
}
