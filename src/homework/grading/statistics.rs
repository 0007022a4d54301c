//! Summing up many pixels' records.

use std::f32::consts::{PI, TAU};

use crate::trace::digits;

pub fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<_> = values.filter(|value| value.is_finite()).collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}

/// The share of the items that pass a test.
pub fn share<T>(items: &[T], test: impl Fn(&T) -> bool) -> f64 {
    items.iter().filter(|item| test(item)).count() as f64 / items.len().max(1) as f64
}

/// One that shows a symptom strongly. The very strongest is passed over, since it tends to be a freak at an edge.
pub fn plainest<T>(items: impl IntoIterator<Item = T>, strength: impl Fn(&T) -> f32) -> Option<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_by(|a, b| strength(a).total_cmp(&strength(b)));
    let place = items.len() * 17 / 20;
    items.into_iter().nth(place)
}

/// A constant factor in words. One that is made of π says so, since that gives its cause away.
pub fn factor(value: f32) -> String {
    let known = [(PI, "π"), (TAU, "2π"), (2.0 * TAU, "4π"), (PI * PI, "π²"), (PI * TAU, "2π²"), (TAU * TAU, "(2π)²")];
    let is_near = |known: f32| (value / known - 1.0).abs() < 0.01;
    let named = known.into_iter().find_map(|(known, name)| match () {
        () if is_near(known) => Some(name.to_owned()),
        () if is_near(known.recip()) && name.starts_with(char::is_numeric) => Some(format!("1/({name})")),
        () => is_near(known.recip()).then(|| format!("1/{name}")),
    });
    named.unwrap_or_else(|| digits(value, 2))
}
