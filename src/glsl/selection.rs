//! Parts of a value: a struct's field, a swizzle, and an element.

use anyhow::{Result, anyhow, ensure};

use super::body::Body;
use super::operand::{Access, Operand};
use super::types::Type;

const COMPONENTS: [&str; 3] = ["xyzw", "rgba", "stpq"];

pub fn member(whole: Operand, name: &str) -> Result<Operand> {
    let missing = anyhow!(tr!("a `%{kind}` has no `.%{name}`", kind = whole.kind, name));
    match &whole.kind {
        Type::Struct(structure) => {
            let index = structure.fields.iter().position(|(field, _)| &**field == name).ok_or(missing)?;
            let offset = structure.fields[..index].iter().map(|(_, kind)| kind.scalars()).sum();
            Ok(part(&whole, structure.fields[index].1.clone(), &format!(".m{index}"), Some(offset)))
        }
        &Type::Vector(_, count @ 2..) if name.len() <= 4 => {
            let within = |letters: &str| name.chars().map(|letter| letters[..count].find(letter)).collect();
            Ok(swizzle(&whole, COMPONENTS.into_iter().find_map(within).ok_or(missing)?))
        }
        _ => Err(missing),
    }
}

pub fn element(body: &mut Body, whole: Operand, index: &Operand) -> Result<Operand> {
    let kind = &whole.kind;
    let (element, count) = kind.element().ok_or_else(|| anyhow!(tr!("a `%{kind}` cannot be indexed", kind)))?;
    let is_integer = matches!(index.kind, Type::Vector(scalar, 1) if scalar.is_integer());
    ensure!(is_integer, tr!("this is a `%{found}`, where a `%{kind}` is needed", found = index.kind, kind = "int"));
    let Some(known) = index.integer() else {
        body.spend_on_index(count);
        // WebGL keeps an index within its array.
        let index = body.compute(index.kind.clone(), format!("clamp(i32({}), 0, {})", index.code, count - 1)).code;
        let Access::Swizzle(vector, components) = &whole.access else {
            return Ok(part(&whole, element, &format!("[{index}]"), None));
        };
        let components: Vec<_> = components.iter().map(|component| format!("{component}i")).collect();
        let component = body.compute(element.clone(), format!("array({})[{index}]", components.join(", "))).code;
        return Ok(Operand {
            name: whole.name.clone(),
            ..Operand::variable(element, format!("{vector}[{component}]"))
        });
    };
    ensure!((0..count as i64).contains(&known), tr!("a `%{kind}` has no element %{index}", kind, index = known));
    if kind.is_large() {
        // Hundreds of these in a row are as slow to compile as a copy of the whole.
        body.cost += 12 * element.scalars();
    }
    Ok(match kind {
        Type::Vector(..) => swizzle(&whole, vec![known as usize]),
        _ => part(&whole, element.clone(), &format!("[{known}]"), Some(known as usize * element.scalars())),
    })
}

/// `offset` counts the numbers before it.
fn part(whole: &Operand, kind: Type, suffix: &str, offset: Option<usize>) -> Operand {
    let constant = whole.constant.as_ref().zip(offset).map(|(all, offset)| all[offset..][..kind.scalars()].into());
    Operand {
        kind,
        code: format!("{}{suffix}", whole.code),
        access: whole.access.clone(),
        constant,
        name: whole.name.clone(),
    }
}

fn swizzle(whole: &Operand, chosen: Vec<usize>) -> Operand {
    let constant = whole.constant.as_ref().map(|all| chosen.iter().map(|&index| all[index]).collect());
    let (vector, components) = match &whole.access {
        Access::Swizzle(vector, earlier) => (vector, chosen.iter().map(|&index| earlier[index]).collect()),
        _ => (&whole.code, chosen),
    };
    let letters: String = components.iter().map(|&index| &COMPONENTS[0][index..=index]).collect();
    let kind = whole.kind.scalar().map_or(Type::Void, |scalar| Type::Vector(scalar, components.len()));
    let access = match &whole.access {
        Access::Variable | Access::Swizzle(..) if components.len() == 1 => Access::Variable,
        Access::Variable | Access::Swizzle(..) => Access::Swizzle(vector.clone(), components),
        other => other.clone(),
    };
    Operand { kind, code: format!("{vector}.{letters}"), access, constant, name: whole.name.clone() }
}
