//! Constant folding, for `#if`, an array's length and a `case`. An `f64` holds any of GLSL's scalars exactly.

use super::types::Scalar;

/// A binary operator's precedence. A larger one binds more tightly.
pub fn precedence(operator: &str) -> Option<u8> {
    const LEVELS: [&str; 11] = ["||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"];
    (1..).zip(LEVELS).find(|(_, level)| level.split(' ').any(|known| known == operator)).map(|(level, _)| level)
}

pub fn literal(text: &str) -> Option<(Scalar, f64)> {
    let text = text.to_ascii_lowercase();
    if !text.starts_with("0x") && text.contains(['.', 'e']) {
        let value: f32 = text.strip_suffix('f').unwrap_or(&text).parse().ok()?;
        return Some((Scalar::Float, value.min(f32::MAX).into()));
    }
    let (digits, scalar) = text.strip_suffix('u').map_or((&*text, Scalar::Int), |digits| (digits, Scalar::Uint));
    let value = match digits.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => u32::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }),
    };
    Some((scalar, convert(scalar, value.ok()?.into())))
}

pub fn convert(scalar: Scalar, value: f64) -> f64 {
    match scalar {
        Scalar::Bool => f64::from(value != 0.0),
        Scalar::Int => (value as i64 as i32).into(),
        Scalar::Uint => (value as i64 as u32).into(),
        Scalar::Float => (value as f32).into(),
    }
}

pub fn unary(operator: &str, scalar: Scalar, value: f64) -> f64 {
    match operator {
        "-" => convert(scalar, -value),
        "~" => convert(scalar, -value - 1.0),
        "!" => f64::from(value == 0.0),
        _ => value,
    }
}

/// `scalar` is the operands' type.
pub fn binary(operator: &str, scalar: Scalar, a: f64, b: f64) -> f64 {
    let (m, n) = (a as i64, b as i64);
    let whole = |value: i64| f64::from(value as u32);
    let value = match operator {
        "+" => a + b,
        "-" => a - b,
        "*" if scalar == Scalar::Float => a * b,
        "*" => whole(m.wrapping_mul(n)),
        "/" => a / b,
        "%" => a % b,
        "<<" => whole(m << (n & 31)),
        ">>" => whole(m >> (n & 31)),
        "&" => whole(m & n),
        "|" => whole(m | n),
        "^" | "^^" => whole(m ^ n),
        "&&" => f64::from(a != 0.0 && b != 0.0),
        "||" => f64::from(a != 0.0 || b != 0.0),
        "<" => f64::from(a < b),
        ">" => f64::from(a > b),
        "<=" => f64::from(a <= b),
        ">=" => f64::from(a >= b),
        "==" => f64::from(a == b),
        _ => f64::from(a != b),
    };
    convert(scalar, value)
}

/// The built-in functions that a length is plausibly made with.
pub fn built_in(name: &str, arguments: &[f64]) -> Option<f64> {
    Some(match (name, arguments) {
        ("abs", [x]) => x.abs(),
        ("floor", [x]) => x.floor(),
        ("ceil", [x]) => x.ceil(),
        ("trunc", [x]) => x.trunc(),
        ("round" | "roundEven", [x]) => x.round_ties_even(),
        ("sqrt", [x]) => x.sqrt(),
        ("exp", [x]) => x.exp(),
        ("exp2", [x]) => x.exp2(),
        ("log", [x]) => x.ln(),
        ("log2", [x]) => x.log2(),
        ("pow", [x, y]) => x.powf(*y),
        ("mod", [x, y]) => x - y * (x / y).floor(),
        ("min", [x, y]) => x.min(*y),
        ("max", [x, y]) => x.max(*y),
        ("clamp", [x, low, high]) => x.max(*low).min(*high),
        _ => return None,
    })
}
