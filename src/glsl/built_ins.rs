//! The built-in functions of GLSL ES 1.00 and 3.00, apart from those that read textures.

use anyhow::Result;

use super::body::Body;
use super::fold;
use super::operand::Operand;
use super::operators::by_columns;
use super::types::Scalar::{Bool, Float, Int, Uint};
use super::types::Type::{Matrix, Vector};
use super::types::{FLOAT, Scalar, Type};

/// Names; the result's type and the parameters', as [`type_for`] reads them; and WGSL. In that, `$0` is the first
/// argument, `$NAME` the function's name, `$T` the result's type and `$U` as many `u32`s.
#[rustfmt::skip]
const FUNCTIONS: &[(&str, &str, &str)] = &[
    ("radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh", "F F", "$NAME($0)"),
    ("exp log exp2 log2 sqrt floor ceil trunc round fract abs sign", "F F", "$NAME($0)"),
    ("abs sign", "I I", "$NAME($0)"),
    ("atan", "F FF", "atan2($0, $1)"),
    ("pow", "F FF", "pow($0, $1)"),
    ("inversesqrt", "F F", "inverseSqrt($0)"),
    ("roundEven", "F F", "round($0)"),
    ("mod", "F FF Ff", "$0 - $1 * floor($0 / $1)"),
    ("modf", "F FF", "$0 - trunc($0)"),
    ("min max", "N NN Nn", "$NAME($0, $1)"),
    ("clamp", "N NNN Nnn", "clamp($0, $1, $2)"),
    ("mix", "F FFF FFf", "mix($0, $1, $2)"),
    ("mix", "F FFB", "select($0, $1, $2)"),
    ("step", "F FF fF", "step($0, $1)"),
    ("smoothstep", "F FFF ffF", "saturate(($2 - $0) / ($1 - $0)) * saturate(($2 - $0) / ($1 - $0)) * (3.0 - 2.0 * saturate(($2 - $0) / ($1 - $0)))"),
    // By the bits, since a driver may assume that every float is finite.
    ("isnan", "B F", "(bitcast<$U>($0) & $U(0x7fffffffu)) > $U(0x7f800000u)"),
    ("isinf", "B F", "(bitcast<$U>($0) & $U(0x7fffffffu)) == $U(0x7f800000u)"),
    ("floatBitsToInt", "I F", "bitcast<$T>($0)"),
    ("floatBitsToUint", "U F", "bitcast<$T>($0)"),
    ("intBitsToFloat", "F I", "bitcast<$T>($0)"),
    ("uintBitsToFloat", "F U", "bitcast<$T>($0)"),
    ("packSnorm2x16", "u 2", "pack2x16snorm($0)"),
    ("packUnorm2x16", "u 2", "pack2x16unorm($0)"),
    ("packHalf2x16", "u 2", "pack2x16float($0)"),
    ("unpackSnorm2x16", "2 u", "unpack2x16snorm($0)"),
    ("unpackUnorm2x16", "2 u", "unpack2x16unorm($0)"),
    ("unpackHalf2x16", "2 u", "unpack2x16float($0)"),
    ("length", "1 F", "length($0)"),
    ("distance", "1 FF", "distance($0, $1)"),
    ("cross", "3 33", "cross($0, $1)"),
    // WGSL has the next five for vectors alone.
    ("dot", "1 11", "$0 * $1"),
    ("dot", "1 FF", "dot($0, $1)"),
    ("normalize", "1 1", "$0 / abs($0)"),
    ("normalize", "F F", "normalize($0)"),
    ("faceforward", "1 111", "select(-$0, $0, ($2 * $1) < 0.0)"),
    ("faceforward", "F FFF", "faceForward($0, $1, $2)"),
    ("reflect", "1 11", "reflect(vec2f($0, 0.0), vec2f($1, 0.0)).x"),
    ("reflect", "F FF", "reflect($0, $1)"),
    ("refract", "1 111", "refract(vec2f($0, 0.0), vec2f($1, 0.0), $2).x"),
    ("refract", "F FF1", "refract($0, $1, $2)"),
    ("lessThan", "B NN", "$0 < $1"),
    ("lessThanEqual", "B NN", "$0 <= $1"),
    ("greaterThan", "B NN", "$0 > $1"),
    ("greaterThanEqual", "B NN", "$0 >= $1"),
    ("equal", "B NN BB", "$0 == $1"),
    ("notEqual", "B NN BB", "$0 != $1"),
    ("any all", "b B", "$NAME($0)"),
    ("not", "B B", "!$0"),
    // `calls.rs` has the host take the differences of this value.
    (DERIVATIVES, "F F", "$0"),
];
const OF_MATRICES: &str = "matrixCompMult outerProduct transpose determinant inverse";
const DERIVATIVES: &str = "dFdx dFdy fwidth";

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    FUNCTIONS.iter().map(|(names, ..)| *names).chain([OF_MATRICES]).flat_map(|names| names.split(' '))
}

pub fn is_derivative(name: &str) -> bool {
    DERIVATIVES.split(' ').any(|known| known == name)
}

/// A capital is a vector of `count`, and `N` one of `number`s. `f` and `n` are scalars that stand for such a vector,
/// and a digit is so many floats.
fn type_for(letter: char, number: Scalar, count: usize) -> Type {
    let scalar = match letter.to_ascii_uppercase() {
        'N' => number,
        'I' => Int,
        'U' => Uint,
        'B' => Bool,
        _ => Float,
    };
    Vector(scalar, letter.to_digit(10).map_or(if letter.is_uppercase() { count } else { 1 }, |digit| digit as usize))
}

/// Compiles a call, or gives None if no function of that name takes these arguments.
pub fn call(body: &mut Body, name: &str, arguments: &[Operand], may_widen: bool) -> Result<Option<Operand>> {
    let rows = FUNCTIONS.iter().filter(|(names, ..)| names.split(' ').any(|known| known == name));
    let forms = rows.flat_map(|&(_, types, wgsl)| types[2..].split(' ').map(move |letters| (types, letters, wgsl)));
    let count = arguments.iter().map(|argument| argument.kind.scalars()).max().unwrap_or(1);
    let mut forms = forms.flat_map(|form| [Float, Int, Uint].map(|number| (form, number)));
    let found = forms.find(|((_, letters, _), number)| {
        let kinds = letters.chars().map(|letter| type_for(letter, *number, count));
        let fits =
            |(kind, argument): (Type, &Operand)| argument.kind == kind || (may_widen && argument.widens_to(&kind));
        letters.len() == arguments.len() && kinds.zip(arguments).all(fits)
    });
    let Some(((types, letters, wgsl), number)) = found else { return Ok(of_matrices(body, name, arguments)) };

    let kind = type_for(char::from(types.as_bytes()[0]), number, count);
    let mut code = wgsl.replace("$NAME", name).replace("$T", &kind.wgsl()).replace("$U", &Vector(Uint, count).wgsl());
    for (index, (letter, argument)) in letters.chars().zip(arguments).enumerate() {
        let argument = body.convert(argument.clone(), &type_for(letter, number, count))?;
        code = code.replace(&format!("${index}"), &argument.splat(if letter.is_lowercase() { count } else { 1 }));
    }
    let values: Option<Vec<_>> = arguments.iter().map(|argument| argument.constant.as_deref()).collect();
    let folded = values.and_then(|values| fold::built_in(name, &values, kind.scalars()));
    let scalar = kind.scalar().unwrap_or(Float);
    let folded = folded.map(|numbers| numbers.into_iter().map(|number| fold::convert(scalar, number)).collect());
    let result = body.compute(kind, code).with_constant(folded);
    if name == "modf" {
        body.store(&arguments[1], &format!("trunc({})", arguments[0].code))?;
    }
    Ok(Some(result))
}

pub fn takes(name: &str, kinds: &[Type]) -> bool {
    let arguments: Vec<_> = kinds.iter().map(|kind| Operand::variable(kind.clone(), String::new())).collect();
    call(&mut Body::default(), name, &arguments, false).is_ok_and(|result| result.is_some())
}

fn of_matrices(body: &mut Body, name: &str, arguments: &[Operand]) -> Option<Operand> {
    let (first, kinds): (_, Vec<_>) = (&arguments.first()?.code, arguments.iter().map(|it| it.kind.clone()).collect());
    let (kind, code) = match (name, &kinds[..]) {
        ("matrixCompMult", [kind @ Matrix(..), other]) if kind == other => {
            (kind.clone(), by_columns("*", kind, &arguments[0], &arguments[1]))
        }
        ("outerProduct", &[Vector(Float, rows @ 2..), Vector(Float, columns @ 2..)]) => {
            let parts: Vec<_> = (0..columns).map(|index| format!("{first} * {}[{index}]", arguments[1].code)).collect();
            (Matrix(columns, rows), format!("{}({})", Matrix(columns, rows).wgsl(), parts.join(", ")))
        }
        ("transpose", &[Matrix(columns, rows)]) => (Matrix(rows, columns), format!("transpose({first})")),
        ("determinant", [Matrix(columns, rows)]) if columns == rows => (FLOAT, format!("determinant({first})")),
        ("inverse", &[Matrix(columns, rows)]) if columns == rows => {
            body.cost += columns.pow(3);
            (Matrix(columns, rows), format!("package::glsl::inverse::inverse{columns}({first})"))
        }
        _ => return None,
    };
    Some(body.compute(kind, code))
}
