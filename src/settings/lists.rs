//! Settings that are lists: the user's lamps, and the names of objects.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::field::{Field, Shape};
use super::{LampKind, Spec, Value};

/// Of a scene, and also of the list.
pub const MOST_LAMPS: usize = 1024;

/// A lamp of the user's own, or changes to one of the scene's. What it leaves out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct LampEntry {
    /// Which of the scene's own it changes, counted from 1.
    pub lamp: Option<usize>,
    pub kind: Option<LampKind>,
    pub on: Option<bool>,
    pub position: Option<DVec3>,
    pub direction: Option<DVec3>,
    pub color: Option<DVec3>,
    pub intensity: Option<f64>,
    /// 0 is no limit.
    pub range: Option<f64>,
    /// From a spot's axis to the edge of its cone, in degrees.
    pub angle: Option<f64>,
    /// An area lamp's width and height.
    pub size: Option<DVec2>,
}

impl LampEntry {
    /// With those of the other's values that it has.
    pub fn with(&self, other: &Self) -> Self {
        Self {
            on: other.on.or(self.on),
            position: other.position.or(self.position),
            direction: other.direction.or(self.direction),
            color: other.color.or(self.color),
            intensity: other.intensity.or(self.intensity),
            range: other.range.or(self.range),
            angle: other.angle.or(self.angle),
            size: other.size.or(self.size),
            ..*self
        }
    }

    fn is_valid(&self) -> bool {
        let is_amount = |number: f64| (0.0..=1e15).contains(&number);
        let is_length = |number: f64| (1e-12..=1e12).contains(&number);
        let is_point = |point: DVec3| point.to_array().into_iter().all(|part| is_amount(part.abs()));
        (self.lamp.is_some() != self.kind.is_some())
            && self.lamp != Some(0)
            && self.position.is_none_or(is_point)
            && self.direction.is_none_or(|direction| is_point(direction) && direction.try_normalize().is_some())
            && self.color.is_none_or(|colour| colour.to_array().iter().all(|part| (0.0..=1.0).contains(part)))
            && self.intensity.is_none_or(is_amount)
            && self.range.is_none_or(|range| range == 0.0 || is_length(range))
            && self.angle.is_none_or(|angle| (0.1..=90.0).contains(&angle))
            && self.size.is_none_or(|size| is_length(size.x) && is_length(size.y))
    }
}

impl Field for Vec<LampEntry> {
    const SHAPE: Shape = Shape::Lamps;

    fn write(&self) -> Value {
        Value::try_from(self).expect("TOML holds numbers, words and lists of them")
    }

    fn read(value: &Value, _: &Spec) -> Option<Self> {
        let entries: Self = value.clone().try_into().ok()?;
        (entries.len() <= MOST_LAMPS && entries.iter().all(LampEntry::is_valid)).then_some(entries)
    }
}

impl Field for Vec<String> {
    const SHAPE: Shape = Shape::Names;

    fn write(&self) -> Value {
        self.clone().into()
    }

    fn read(value: &Value, _: &Spec) -> Option<Self> {
        let names = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        names.iter().map(|name| Some(name.as_str()?.trim().to_owned())).collect()
    }
}
