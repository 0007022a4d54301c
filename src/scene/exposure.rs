//! Automatic exposure, for a file's first picture and for the picture on show.

/// A well-exposed picture keeps these shares of its pixels under these levels: its middle tones, its highlights, and
/// all but a few glints.
const METERING: [(f32, f32); 3] = [(0.5, 0.4), (0.9, 0.75), (0.99, 3.0)];

/// The factor that exposes pixels of these levels well. None if they are black.
pub fn exposing_factor(levels: impl Iterator<Item = f32> + Clone) -> Option<f64> {
    let factors = METERING.map(|(share, most)| f64::from(most) / f64::from(percentile(levels.clone(), share)));
    factors.into_iter().filter(|factor| factor.is_finite() && *factor > 0.0).reduce(f64::min)
}

/// The value that this share of them lie below. It is 0 if there are none.
pub fn percentile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<_> = values.collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let index = last.min((share * values.len() as f32) as usize);
    *values.select_nth_unstable_by(index, f32::total_cmp).1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exposure_undoes_any_scale_and_is_not_misled_by_a_glint() {
        let factor = |scale: f32, glint: f32| exposing_factor((0..500).map(|it| scale * it as f32).chain([glint]));
        let plain = factor(1.0, 500.0).unwrap();
        assert!((250.0 * plain - 0.4).abs() < 1e-6);
        assert!((factor(1e-6, 1.0).unwrap() * 1e-6 / plain - 1.0).abs() < 1e-5);
        assert_eq!((factor(1.0, 1e9), factor(0.0, 0.0)), (Some(plain), None));
    }
}
