//! What has changed from one frame's inputs to the next, and so which passes are stale.

use std::mem::discriminant;
use std::sync::Arc;

use super::inputs::FrameInputs;
use super::lights::sun::cascades::Cascades;
use super::pass::{Input, Pass};
use super::{bounce, frame, techniques};
use crate::settings::{Group, Key};

#[derive(Default)]
pub struct Change {
    keys: Vec<Key>,
    /// The inputs that are no settings.
    others: Vec<Input>,
    /// Passes that are stale whatever they read.
    pub restarted: Vec<&'static Pass>,
}

impl Change {
    pub fn between(old: &FrameInputs, new: &FrameInputs) -> Self {
        let derived = |inputs| (Cascades::of(inputs), inputs.volume());
        let [(old_cascades, old_volume), (cascades, volume)] = [old, new].map(derived);
        let others = [
            (Input::PictureSize, old.size != new.size),
            (Input::Assets, !old.assets.are(&new.assets)),
            (Input::RayTracer, discriminant(&old.tracing) != discriminant(&new.tracing)),
            (Input::Cascades, old_cascades != cascades),
            (Input::Volume, old_volume != volume),
            (Input::ChosenLamp, old.chosen_lamp() != new.chosen_lamp()),
            (Input::LampShadows, old.lamp_shadows() != new.lamp_shadows()),
            (Input::TracedSky, old.traced_sky() != new.traced_sky()),
        ];
        Self {
            keys: old.settings.differences(&new.settings).map(|spec| spec.key).collect(),
            others: others.into_iter().filter_map(|(input, differs)| differs.then_some(input)).collect(),
            restarted: if Arc::ptr_eq(&old.scene, &new.scene) { Vec::new() } else { frame::RECIPE.into() },
        }
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty() && self.others.is_empty() && self.restarted.is_empty()
    }

    /// Whether the bounce is the same light as before, seen from elsewhere or at another size.
    pub fn is_of_the_view_alone(&self) -> bool {
        let is_of_the_view = |key: &Key| key.is_in(Group::Camera);
        let keeps_the_light = |key: &Key| is_of_the_view(key) || !depends_on(&bounce::RAYS, *key);
        let moves = self.keys.iter().any(is_of_the_view) || self.others.contains(&Input::PictureSize);
        moves
            && self.keys.iter().all(keeps_the_light)
            && !self.others.contains(&Input::Assets)
            && self.restarted.is_empty()
    }

    /// Whether any of these inputs is among those that have changed. `has_changed` answers for another pass's output.
    pub(super) fn touches(&self, inputs: &[Input], estimator: &[Input], has_changed: &dyn Fn(&Pass) -> bool) -> bool {
        inputs.iter().any(|input| match *input {
            Input::Setting(key) => self.keys.contains(&key),
            Input::Settings(group) => self.keys.iter().any(|key| key.is_in(group)),
            Input::Output(pass) => has_changed(pass),
            Input::All(inputs) => self.touches(inputs, estimator, has_changed),
            Input::Estimator => self.touches(estimator, &[], has_changed),
            other => self.others.contains(&other),
        })
    }
}

/// Whether a setting can change what a pass outputs, under any estimator.
pub fn depends_on(pass: &Pass, key: Key) -> bool {
    let estimators: Vec<_> = techniques::estimators().map(|estimator| Input::All(estimator.reads)).collect();
    let change = Change { keys: vec![key], ..Change::default() };
    change.touches(pass.reads, &estimators, &|earlier| depends_on(earlier, key))
}
