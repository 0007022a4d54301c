//! The renderer. `frame.rs` is the recipe, and each folder of `materials/`, `lights/` and `techniques/` is one of its
//! ingredients. `shaders/` has the same folders.

mod assets;
mod catalogue;
mod composite;
mod core;
mod custom_shader;
mod display;
mod excerpt;
mod frame;
mod inputs;
mod library;
mod lights;
mod materials;
mod needs;
mod precomputation;
mod probes;
mod reference;
mod renderer;
mod scene;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;
mod uniforms;
mod view;

pub use assets::Assets;
pub use catalogue::{PRECOMPUTATIONS, VIEWS, warm_up_settings};
pub use custom_shader::{CustomShader, ShaderFaults};
pub use display::outside::OutsideCamera;
pub use display::pass::{Canvas, DisplayTarget, Resampling};
pub use display::source::{Pin, Second, Source};
pub use excerpt::Excerpt;
pub use inputs::FrameInputs;
pub use library::LIBRARY;
pub use lights::environment::map::Environment;
pub use lights::lamps::{LampShadow, MOST_SHADOWS, MOST_SOFT_SHADOWS};
pub use lights::sun::cascades::Cascades;
pub use lights::traced::SHADOW_RAYS;
pub use needs::Needs;
pub use precomputation::Precomputation;
pub use reference::Tracing;
pub use renderer::Renderer;
pub use scene::GpuScene;
pub use techniques::baked::bake::Bake;
pub use techniques::ssgi::probe::MAX_TRACED_RAYS;
pub use view::encoding::INVALID_VALUES;
pub use view::legend::Legend;
pub use view::tone::Tone;
pub use view::{CHART_TILE, Channels, Extent, View, ViewGroup};

pub use self::core::batch::RayBatch;
