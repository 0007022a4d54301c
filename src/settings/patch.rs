//! Changes to some of the settings, checked when they are collected and laid on later.

use anyhow::Result;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Key, Settings, Spec, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patch(Vec<(&'static Spec, Value)>);

impl Patch {
    pub fn set(&mut self, key: Key, value: Value) -> Result<()> {
        Settings::default().apply(key, &value)?;
        self.0.push((key.spec(), value));
        Ok(())
    }

    /// Sets a value as typed after `--set KEY=`: TOML, or else a bare word or path.
    pub fn set_typed(&mut self, key: &str, text: &str) -> Result<()> {
        self.set(Spec::find(key)?.key, text.parse().unwrap_or_else(|_| text.into()))
    }

    /// The values in `settings` of the keys that `keep` chooses.
    pub fn of(settings: &Settings, keep: impl Fn(&Spec) -> bool) -> Self {
        let specs = super::SPECS.iter().filter(|spec| keep(spec));
        Self(specs.map(|spec| (spec, (spec.get)(settings))).collect())
    }

    pub fn without(mut self, drop: impl Fn(&Spec) -> bool) -> Self {
        self.0.retain(|(spec, _)| !drop(spec));
        self
    }

    pub fn entries(&self) -> &[(&'static Spec, Value)] {
        &self.0
    }

    /// Both patches, with `later` winning where they meet.
    pub fn then(mut self, later: Self) -> Self {
        self.0.extend(later.0);
        self
    }

    pub fn over(&self, mut settings: Settings) -> Settings {
        for (spec, value) in &self.0 {
            let accepted = (spec.set)(&mut settings, value, spec);
            debug_assert!(accepted.is_some(), "a patch holds only checked values");
        }
        settings
    }
}

impl Serialize for Patch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|(spec, value)| (spec.name, value)))
    }
}

impl<'de> Deserialize<'de> for Patch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut patch = Self::default();
        for (key, value) in Vec::<(String, Value)>::deserialize(deserializer)? {
            Spec::find(&key).and_then(|spec| patch.set(spec.key, value)).map_err(serde::de::Error::custom)?;
        }
        Ok(patch)
    }
}
