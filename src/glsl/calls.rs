//! Finds the function that a name and its arguments stand for.

use anyhow::{Result, anyhow, bail};

use super::context::Context;
use super::function::Direction;
use super::operand::{Operand, kinds_of};

use super::site::SiteKind;
use super::types::{FLOAT, Scalar};
use super::{built_ins, textures};

/// The student's own come before GLSL's, since ES 1.00 leaves it to them to write `transpose` and others.
pub fn call(cx: &mut Context, name: &str, line: usize, arguments: Vec<Operand>) -> Result<Operand> {
    if cx.symbol(name).is_some() {
        bail!(tr!("`%{name}` is a variable here, so it cannot be called", name));
    }
    let overloads = cx.overloads.get(name).map_or(&[][..], Vec::as_slice);
    for may_widen in [false, true] {
        if let Some(&index) = overloads.iter().find(|&&index| cx.module.functions[index].takes(&arguments, may_widen)) {
            cx.body.calls.push((index, line));
            return own_call(cx, index, line, arguments);
        }
        let result = match textures::is_function(name) {
            true => textures::call(&mut cx.body, cx.host, name, &arguments)?,
            false => built_ins::call(&mut cx.body, name, &arguments, may_widen)?,
        };
        if let Some(result) = result {
            watch_built_in(cx, name, line, &arguments[0]);
            return Ok(result);
        }
    }
    let given = kinds_of(&arguments);
    Err(match overloads {
        [only] => anyhow!(tr!(
            "`%{name}` takes `%{taken}`, not `%{given}`",
            name,
            taken = cx.module.functions[*only].kinds(),
            given
        )),
        [] if !textures::is_function(name) && !built_ins::names().any(|known| known == name) => undeclared(cx, name),
        _ => anyhow!(tr!("no form of `%{name}` takes `%{given}`", name, given)),
    })
}

fn own_call(cx: &mut Context, index: usize, line: usize, arguments: Vec<Operand>) -> Result<Operand> {
    let function = &cx.module.functions[index];
    let outputs = function.parameters.iter().zip(&arguments).filter(|(it, _)| it.direction != Direction::In);
    let (name, outputs): (_, Vec<_>) = (function.name.clone(), outputs.map(|(_, argument)| argument.clone()).collect());
    let result = function.call(&mut cx.body, arguments)?;
    cx.record(SiteKind::Result, &name, line, Some(&result));
    outputs.iter().for_each(|output| cx.record_assignment(output, line));
    Ok(result)
}

fn watch_built_in(cx: &mut Context, name: &str, line: usize, first: &Operand) {
    if textures::is_function(name) {
        cx.body.marked(format!("{}();", cx.host.after_texture_read));
    }
    if built_ins::is_derivative(name) {
        cx.body.derivative.get_or_insert((name.into(), line));
    }
    // A `main` that clamps its colour would hide a NaN.
    let is_in_main = cx.function.is_some_and(|index| &*cx.module.functions[index].name == "main");
    if is_in_main && name == "clamp" && first.kind.scalar() == Some(Scalar::Float) {
        let code = if first.kind == FLOAT {
            first.splat(4)
        } else {
            format!("{}.xy{}", first.code, ["xy", "zz", "zw"][first.kind.scalars() - 2])
        };
        cx.body.line(format!("{}::look_for_nan({code});", cx.host.runtime));
    }
}

pub fn undeclared(cx: &Context, name: &str) -> anyhow::Error {
    let distance = |known: &str| strsim::damerau_levenshtein(&known.to_lowercase(), &name.to_lowercase());
    let known = cx.names().chain(built_ins::names()).chain(["texture2D", "float"]);
    let alike = known.filter(|known| *known != name && name.len() <= 64 && known.len().abs_diff(name.len()) <= 2);
    anyhow!(match alike.map(|known| (distance(known), known)).min() {
        Some((edits, nearest)) if edits <= (name.len() / 4).min(2) => {
            tr!("`%{name}` is not declared above this line; the nearest name is `%{nearest}`", name, nearest)
        }
        _ => tr!("`%{name}` is not declared above this line", name = format!("{name:.64}")),
    })
}
