//! What nearly every technique is written with: passes, views, the GPU layer and the settings.

pub use encase::ShaderSize;
pub use glam::{Vec2, Vec3, Vec4};
pub use wgpu::{TextureFormat, TextureUsages};

pub(crate) use super::inputs::FrameInputs;
pub(crate) use super::needs::Needs;
pub(crate) use super::pass::{Input, Pass, Work};
pub(crate) use super::self_test::{Case, Expected};
pub(crate) use super::technique::{FrameField, Technique};
pub(crate) use super::view::encoding::{Encoding, Range};
pub(crate) use super::view::{Extent, View, ViewGroup};
pub(crate) use crate::gpu::{Commands, Declarations, Gpu, Readback, Resource, decode, gpu_struct, uniform};
pub(crate) use crate::settings::{Group, Key, Settings, Size};
pub(crate) use crate::trace::Pixel;
