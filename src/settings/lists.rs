//! Settings that are lists: the user's lamps, and the names of objects.

use anyhow::{Context, Result, anyhow, ensure};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::field::{Field, Shape};
use super::{LampKind, Spec, Uniforms, Value};
use crate::platform::text::excerpt;

/// The most lamps in a scene, and also in the list.
pub const MAX_LAMPS: usize = 1024;
const KEYS: [&str; 10] =
    ["lamp", "kind", "on", "position", "direction", "color", "intensity", "range", "angle", "size"];

/// A lamp of the user's own, or changes to one of the scene's. What it leaves out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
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
    /// The angle from a spot's axis to the edge of its cone, in degrees.
    pub angle: Option<f64>,
    /// An area lamp's width and height.
    pub size: Option<DVec2>,
}

impl LampEntry {
    /// This entry, with every value that the other one sets taken from there.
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

    /// The error names the key that is wrong.
    fn read(value: &Value) -> Result<Self> {
        let misfit = |key: &str| match value.get(key) {
            Some(found) => anyhow!(tr!("`%{key}` cannot be %{value}", key, value = excerpt(found))),
            None => anyhow!(tr!("%{value} is not a lamp", value = excerpt(value))),
        };
        let mut keys = value.as_table().into_iter().flat_map(toml::Table::keys);
        if let Some(key) = keys.find(|key| !KEYS.contains(&key.as_str())) {
            let key = excerpt(key);
            let nearest =
                KEYS.into_iter().min_by_key(|known| strsim::damerau_levenshtein(&key, known)).unwrap_or_default();
            anyhow::bail!(tr!("unknown key `%{key}`; the nearest is `%{nearest}`", key, nearest));
        }
        let entry: Self = serde_path_to_error::deserialize(value.clone())
            .map_err(|error| misfit(&error.path().iter().next().map(ToString::to_string).unwrap_or_default()))?;
        ensure!(entry.lamp.is_some() != entry.kind.is_some(), tr!("it needs either `kind` or `lamp`"));
        entry.key_out_of_range().map_or(Ok(entry.clone()), |key| Err(misfit(key)))
    }

    fn key_out_of_range(&self) -> Option<&'static str> {
        let is_amount = |number: f64| (0.0..=1e15).contains(&number);
        let is_length = |number: f64| (1e-12..=1e12).contains(&number);
        let is_point = |point: DVec3| point.to_array().into_iter().all(|part| is_amount(part.abs()));
        let checks = [
            ("lamp", self.lamp != Some(0)),
            ("position", self.position.is_none_or(is_point)),
            (
                "direction",
                self.direction.is_none_or(|direction| is_point(direction) && direction.try_normalize().is_some()),
            ),
            ("color", self.color.is_none_or(|colour| colour.to_array().iter().all(|part| (0.0..=1.0).contains(part)))),
            ("intensity", self.intensity.is_none_or(is_amount)),
            ("range", self.range.is_none_or(|range| range == 0.0 || is_length(range))),
            ("angle", self.angle.is_none_or(|angle| (0.1..=90.0).contains(&angle))),
            ("size", self.size.is_none_or(|size| is_length(size.x) && is_length(size.y))),
        ];
        checks.into_iter().find(|(_, holds)| !holds).map(|(key, _)| key)
    }
}

fn read_lamps(entries: &[Value]) -> Result<Vec<LampEntry>> {
    let count = entries.len();
    ensure!(count <= MAX_LAMPS, tr!("it has %{count} entries, and the limit is %{most}", count, most = MAX_LAMPS));
    let read = |(number, entry): (usize, _)| LampEntry::read(entry).with_context(|| tr!("entry %{number}", number));
    (1..).zip(entries).map(read).collect()
}

/// Which entry of a list is wrong, so that a message need not quote them all.
pub(super) fn fault_in_list(shape: Shape, value: &Value) -> Option<anyhow::Error> {
    let entries = value.as_array()?;
    let is_wrong = |entry: &Value| match shape {
        Shape::Uniforms => entry.as_str().is_none_or(|text| Uniforms::parse([text]).is_err()),
        Shape::Names => !entry.is_str(),
        _ => false,
    };
    if shape == Shape::Lamps {
        return read_lamps(entries).err();
    }
    let index = entries.iter().position(is_wrong)?;
    Some(anyhow!(tr!("entry %{number} cannot be %{value}", number = index + 1, value = excerpt(&entries[index]))))
}

impl Field for Vec<LampEntry> {
    const SHAPE: Shape = Shape::Lamps;

    fn write(&self) -> Value {
        Value::try_from(self).expect("TOML holds numbers, words and lists of them")
    }

    fn read(value: &Value, _: &Spec) -> Option<Self> {
        read_lamps(value.as_array()?).ok()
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
