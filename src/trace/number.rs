//! Numbers as people read them.

use glam::Vec3;

/// About three significant figures, without trailing zeros.
pub fn format_number(value: impl Into<f64>) -> String {
    digits(value, 3)
}

/// About `count` significant figures.
pub fn digits(value: impl Into<f64>, count: usize) -> String {
    let value = value.into();
    match value.abs() {
        0.0 => "0".into(),
        // As an f32, 0.0001 lies just under 1e-4.
        size @ 0.9999e-4..1e7 => {
            let decimals = (count as f64 - 1.0 - size.log10().floor()).max(0.0) as usize;
            let text = format!("{value:.decimals$}");
            if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
        }
        _ => format!("{value:.0$e}", count - 2),
    }
}

/// A vector's parts to the precision of the largest, so that rounding noise reads as 0.
pub fn format_vector(vector: Vec3) -> String {
    rounded_like(vector, vector.abs().max_element()).to_array().map(format_number).join(", ")
}

/// Rounded to the third significant figure of another number.
pub fn rounded_like(vector: Vec3, other: f32) -> Vec3 {
    let grain = 10_f32.powf(other.log10().floor() - 2.0);
    if grain.is_normal() { (vector / grain).round() * grain } else { vector }
}

pub fn percent(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0".into(),
        ..0.05 => "<0.1%".into(),
        percent @ ..9.95 => format!("{percent:.1}%"),
        percent => format!("{percent:.0}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_three_digits_at_any_scale() {
        let cases =
            [(0.75, "0.75"), (1200.4, "1200"), (-0.012345, "-0.0123"), (100.0, "100"), (-0.0, "0"), (2.5e-7, "2.5e-7")];
        for (value, text) in cases {
            assert_eq!(format_number(value), text);
        }
        assert_eq!(format_number(1e-4_f32), "0.0001");
        assert_eq!(format_vector(Vec3::new(0.8164, -3e-7, 0.0571)), "0.816, 0, 0.057");
        assert_eq!(format_vector(Vec3::ZERO), "0, 0, 0");
    }
}
