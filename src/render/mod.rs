//! The renderer. `frame.rs` is the recipe, `passes/` the ingredients, `views.rs` what can be looked at.

mod frame;
mod library;
mod passes;
mod raster;
mod scene_buffers;
mod targets;
#[cfg(test)]
mod tests;
mod textures;
mod uniforms;
mod views;

use std::sync::Arc;

pub use frame::Renderer;
pub use passes::display::Canvas;
pub use passes::indirect::Slice;
pub use passes::probe::MAX_TRACED_RAYS;
pub use scene_buffers::GpuScene;
pub use views::{Extent, VIEWS, View};

use crate::settings::{Settings, Size};

/// All that a picture depends on.
#[derive(Clone)]
pub struct Shot {
    pub scene: Arc<GpuScene>,
    pub settings: Settings,
    pub size: Size,
}
