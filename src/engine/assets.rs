//! Readying what settings name besides the scene, all at once. The window loads each by itself instead.

use std::sync::Arc;

use anyhow::Result;

use super::baking::bake;
use crate::gpu::Gpu;
use crate::platform::Progress;
use crate::render::{Assets, CustomShader, Environment, FrameInputs};

pub async fn load_assets(gpu: &Gpu, inputs: &mut FrameInputs, custom: Option<Arc<CustomShader>>) -> Result<()> {
    inputs.assets =
        Assets::default().with(custom).with(Environment::open(gpu, &inputs.settings.environment_map).await?);
    if inputs.settings.is_baked() {
        let bake = bake(gpu, inputs, &Progress::default(), drop).await?;
        inputs.assets = inputs.assets.clone().with(Some(bake));
    }
    Ok(())
}
