//! Summing up many pixels' records.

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
