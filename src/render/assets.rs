//! What settings name besides the scene, once it has been loaded: an environment map, a bake, a student's shader.

use std::any::Any;
use std::sync::Arc;

use crate::gpu::Resource;
use crate::settings::Settings;

pub trait Asset: Any + Send + Sync {
    /// One that is not chosen stays loaded, and no pass sees it.
    fn is_chosen(&self, settings: &Settings) -> bool;

    /// What it offers the shaders.
    fn resources(&self) -> &[(&'static str, Resource)];
}

/// The loaded assets, at most one of each type.
#[derive(Clone, Default)]
pub struct Assets(Vec<Arc<dyn Asset>>);

impl Assets {
    /// Puts this asset in place of any other of its type.
    pub fn with<T: Asset>(mut self, asset: Option<Arc<T>>) -> Self {
        self.0.retain(|other| !(&**other as &dyn Any).is::<T>());
        self.0.extend(asset.map(|asset| asset as Arc<dyn Asset>));
        self
    }

    pub fn are(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.0.iter().all(|ours| other.0.iter().any(|it| Arc::ptr_eq(ours, it)))
    }

    pub(super) fn chosen(&self, settings: &Settings) -> impl Iterator<Item = &dyn Asset> {
        self.0.iter().map(AsRef::as_ref).filter(|asset| asset.is_chosen(settings))
    }
}
