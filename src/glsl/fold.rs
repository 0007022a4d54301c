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

/// A built-in function's `count` numbers, or None for those that no length is plausibly made with.
pub fn built_in(name: &str, arguments: &[&[f64]], count: usize) -> Option<Vec<f64>> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    Some(match (name, arguments) {
        ("dot", [a, b]) => vec![dot(a, b)],
        ("length", [a]) => vec![dot(a, a).sqrt()],
        ("distance", [a, b]) => vec![(dot(a, a) - 2.0 * dot(a, b) + dot(b, b)).sqrt()],
        ("normalize", [a]) => a.iter().map(|number| number / dot(a, a).sqrt()).collect(),
        ("cross", [a, b]) => [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]).into(),
        ("reflect", [i, n]) => i.iter().zip(*n).map(|(own, normal)| own - 2.0 * dot(i, n) * normal).collect(),
        ("any", [a]) => vec![f64::from(a.contains(&1.0))],
        ("all", [a]) => vec![f64::from(!a.contains(&0.0))],
        _ => {
            let at = |index: usize| arguments.iter().map(|all| all[index % all.len()]).collect::<Vec<_>>();
            (0..count).map(|index| by_component(name, &at(index))).collect::<Option<_>>()?
        }
    })
}

fn by_component(name: &str, arguments: &[f64]) -> Option<f64> {
    Some(match (name, arguments) {
        ("radians", [x]) => x.to_radians(),
        ("degrees", [x]) => x.to_degrees(),
        ("sin", [x]) => x.sin(),
        ("cos", [x]) => x.cos(),
        ("tan", [x]) => x.tan(),
        ("asin", [x]) => x.asin(),
        ("acos", [x]) => x.acos(),
        ("atan", [x]) => x.atan(),
        ("atan", [y, x]) => y.atan2(*x),
        ("sign", [x]) => f64::from(*x > 0.0) - f64::from(*x < 0.0),
        ("fract", [x]) => x - x.floor(),
        ("inversesqrt", [x]) => x.sqrt().recip(),
        ("mix", [x, y, a]) => x * (1.0 - a) + y * a,
        ("step", [edge, x]) => f64::from(x >= edge),
        ("smoothstep", [low, high, x]) => {
            let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        ("lessThan", [x, y]) => f64::from(x < y),
        ("lessThanEqual", [x, y]) => f64::from(x <= y),
        ("greaterThan", [x, y]) => f64::from(x > y),
        ("greaterThanEqual", [x, y]) => f64::from(x >= y),
        ("equal", [x, y]) => f64::from(x == y),
        ("notEqual", [x, y]) => f64::from(x != y),
        ("not", [x]) => 1.0 - x,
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
