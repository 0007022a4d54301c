//! Calls such as `vec3(uv, 1.0)`, `mat3(view)` and `float[2](a, b)`.

use anyhow::{Result, anyhow, ensure};

use super::body::Body;
use super::fold;
use super::operand::{Operand, kinds_of};
use super::types::{Scalar, Type};

/// One number's WGSL, and its value if that is known.
type Component = (String, Option<f64>);

pub fn construct(body: &mut Body, kind: Type, arguments: Vec<Operand>) -> Result<Operand> {
    let misfit = anyhow!(tr!("a `%{kind}` cannot be made from `%{arguments}`", kind, arguments = kinds_of(&arguments)));
    let members: Vec<_> = match &kind {
        Type::Struct(structure) => structure.fields.iter().map(|(_, kind)| kind).collect(),
        Type::Array(element, length) => vec![&**element; *length],
        _ => {
            let (codes, values): (Vec<_>, Vec<_>) = components(&kind, &arguments).ok_or(misfit)?.into_iter().unzip();
            let code = format!("{}({})", kind.wgsl(), codes.join(", "));
            return Ok(body.compute(kind, code).with_constant(values.into_iter().collect()));
        }
    };
    ensure!(members.len() == arguments.len(), misfit);
    let parts = arguments.into_iter().zip(members).map(|(argument, member)| body.convert(argument, member));
    let (codes, values): (Vec<_>, Vec<_>) =
        parts.collect::<Result<Vec<_>>>()?.into_iter().map(|it| (it.code, it.constant)).unzip();
    let constant = values.into_iter().collect::<Option<Vec<_>>>().map(|values| values.concat());
    let code = format!("{}({})", kind.wgsl(), codes.join(", "));
    Ok(body.compute(kind, code).with_constant(constant))
}

fn components(kind: &Type, arguments: &[Operand]) -> Option<Vec<Component>> {
    let (scalar, count) = (kind.scalar()?, kind.scalars());
    let mut given = Vec::new();
    for argument in arguments {
        // The last argument may have more than is needed, but none may go unused.
        argument.kind.scalar().filter(|_| given.len() < count)?;
        given.extend(argument.kind.leaves(&argument.code).into_iter().enumerate().map(|(index, (from, code))| {
            let to = Type::Vector(scalar, 1);
            let value = argument.constant.as_ref().map(|all| fold::convert(scalar, all[index]));
            (if from == to { code } else { format!("{}({code})", to.wgsl()) }, value)
        }));
    }
    let fixed = |value: f64| (Scalar::Float.literal(value), Some(value));
    let matrix = |rows: usize, at: &dyn Fn(usize, usize) -> Component| {
        (0..count).map(|index| at(index / rows, index % rows)).collect()
    };
    Some(match (kind, arguments) {
        (&Type::Matrix(_, rows), [Operand { kind: Type::Matrix(from_columns, from_rows), .. }]) => {
            matrix(rows, &|column, row| match column < *from_columns && row < *from_rows {
                true => given[column * from_rows + row].clone(),
                false => fixed(f64::from(column == row)),
            })
        }
        (&Type::Matrix(_, rows), _) if given.len() == 1 => {
            matrix(rows, &|column, row| if column == row { given[0].clone() } else { fixed(0.0) })
        }
        _ if given.len() == 1 => vec![given[0].clone(); count],
        _ => given.get(..count)?.into(),
    })
}
