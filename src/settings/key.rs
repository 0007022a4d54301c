//! What a setting's key says about it.

use std::fmt;

use super::{Group, Key, SPECS, Spec};

impl Key {
    pub fn spec(self) -> &'static Spec {
        &SPECS[self as usize]
    }

    /// The key as users type it, such as `camera.fov`.
    pub fn name(self) -> &'static str {
        self.spec().name
    }

    pub fn is_in(self, group: Group) -> bool {
        self.name().split_once('.').is_some_and(|(prefix, _)| prefix == <&str>::from(group))
    }

    pub fn is_in_any(self, groups: &[Group]) -> bool {
        groups.iter().any(|&group| self.is_in(group))
    }

    /// Whether another value of this setting means loading another scene.
    pub fn loads_scene(self) -> bool {
        matches!(self, Self::Scene | Self::GltfScene | Self::GltfZUp)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name().fmt(f)
    }
}
