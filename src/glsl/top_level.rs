//! Reads a whole shader: its global variables, its inputs and its functions.

use std::rc::Rc;

use anyhow::{Result, ensure};

use super::context::{Context, Module, Symbol};
use super::cursor::Cursor;
use super::declarations::{self, Specifier, Storage};
use super::function::{Direction, Function, Parameter};
use super::host::Host;
use super::lexer::{Token, error_at, tokenize};
use super::operand::Operand;
use super::site::SiteKind;
use super::statements::{self, Enclosure};
use super::types::Type;

const BUILT_IN_VARIABLES: &str = include_str!("../../shaders/glsl/built_in_variables.glsl");
const MAX_OVERLOADS: usize = 64;
/// WGSL's own limit is 255.
const MAX_PARAMETERS: usize = 64;

pub fn compile(tokens: &[Token], host: &'static Host) -> Result<Module> {
    let tokens = [&tokenize(BUILT_IN_VARIABLES)?, tokens].concat();
    let mut cx = Context::new(Cursor::new(&tokens), host);
    while !cx.tokens.rest().is_empty() {
        global(&mut cx).map_err(|error| error_at(cx.tokens.line, error.to_string()))?;
    }
    Ok(Module { initialiser: cx.body, ..cx.module })
}

fn global(cx: &mut Context) -> Result<()> {
    let is_at =
        |cx: &Context, index: usize, mark: &str| cx.tokens.rest().get(index).is_some_and(|token| token.is(mark));
    if cx.tokens.accept("precision") {
        return declarations::precision(cx);
    }
    if is_at(cx, 0, "invariant") && cx.tokens.rest().get(1).is_some_and(|it| cx.symbol(&it.text).is_some()) {
        while cx.tokens.accept("invariant") || cx.tokens.accept(",") {
            cx.tokens.take()?;
        }
        return cx.tokens.expect(";");
    }
    let storage = declarations::storage(cx)?;
    if cx.tokens.accept(";") {
        return Ok(());
    }
    if storage == Storage::Input && is_at(cx, 1, "{") && !is_at(cx, 0, "struct") {
        return uniform_block(cx);
    }
    let specifier = declarations::specifier(cx)?;
    if is_at(cx, 1, "(") { function(cx, specifier) } else { declarations::variables(cx, storage, &specifier) }
}

fn uniform_block(cx: &mut Context) -> Result<()> {
    let (name, mut members) = (cx.tokens.name()?, declarations::fields(cx)?);
    if cx.tokens.peek() != ";" {
        let kind = declarations::structure(cx, name, members)?;
        members = vec![(cx.tokens.name()?, kind)];
    }
    for (name, kind) in members {
        declarations::define(cx, Storage::Input, name, &kind, None)?;
    }
    cx.tokens.expect(";")
}

/// A prototype or a definition, from its name on.
fn function(cx: &mut Context, result: Specifier) -> Result<()> {
    let name = cx.tokens.name()?;
    let result = result.resolve(None)?;
    let line = cx.tokens.line;
    let (names, parameters): (Vec<_>, Vec<_>) = parameters(cx)?.into_iter().unzip();
    let index = declare_function(cx, &name, result, &parameters)?;
    if cx.tokens.accept(";") {
        return Ok(());
    }
    cx.tokens.expect("{")?;
    ensure!(cx.module.functions[index].body.is_none(), tr!("`%{name}` is already declared", name));
    let initialiser = std::mem::take(&mut cx.body);
    cx.function = Some(index);
    let start = cx.record(SiteKind::Enter, &name, line, None);
    cx.within(start, |cx| {
        cx.scoped(|cx| {
            for (place, (name, parameter)) in names.into_iter().zip(parameters).enumerate() {
                name.map_or(Ok(()), |name| receive(cx, name, place, parameter, line))?;
            }
            statements::block(cx, Enclosure::default())
        })
    })?;
    cx.body.line(statements::return_zero(cx));
    cx.finished_cost += cx.body.cost;
    cx.module.functions[index].body = Some(std::mem::replace(&mut cx.body, initialiser));
    cx.function = None;
    Ok(())
}

fn receive(
    cx: &mut Context,
    name: Rc<str>,
    place: usize,
    Parameter { direction, kind }: Parameter,
    line: usize,
) -> Result<()> {
    let value = match direction {
        Direction::In => Operand::value(kind.clone(), format!("p{place}")),
        _ => Operand::variable(kind.clone(), format!("(*p{place})")),
    };
    cx.colours.names.remove(&name);
    if direction != Direction::Out {
        cx.record(SiteKind::Parameter, &name, line, Some(&value));
    }
    match direction {
        Direction::In => declarations::define(cx, Storage::Variable, name, &kind, Some(value)).map(drop),
        _ => cx.declare(name, Symbol::Variable(value)),
    }
}

/// Gives the place of the function, which its prototype may have added already.
fn declare_function(cx: &mut Context, name: &Rc<str>, result: Type, parameters: &[Parameter]) -> Result<usize> {
    let (functions, overloads) = (&mut cx.module.functions, cx.overloads.entry(name.clone()).or_default());
    let kinds = |parameters: &[Parameter]| parameters.iter().map(|it| it.kind.clone()).collect::<Vec<_>>();
    if let Some(&index) = overloads.iter().find(|&&index| kinds(&functions[index].parameters) == kinds(parameters)) {
        let is_alike = functions[index].parameters == parameters && functions[index].result == result;
        ensure!(is_alike, tr!("`%{name}` is declared above with another result, or other `out` parameters", name));
        return Ok(index);
    }
    ensure!(
        overloads.len() < MAX_OVERLOADS && parameters.len() <= MAX_PARAMETERS,
        tr!(
            "a function may have %{overloads} overloads and %{parameters} parameters",
            overloads = MAX_OVERLOADS,
            parameters = MAX_PARAMETERS
        )
    );
    let wgsl = format!("their{}_{name}", overloads.len());
    overloads.push(functions.len());
    functions.push(Function { name: name.clone(), wgsl, result, parameters: parameters.into(), body: None });
    Ok(functions.len() - 1)
}

fn parameters(cx: &mut Context) -> Result<Vec<(Option<Rc<str>>, Parameter)>> {
    cx.tokens.expect("(")?;
    cx.tokens.accept("void");
    let mut parameters = Vec::new();
    while !cx.tokens.accept(")") {
        if !parameters.is_empty() {
            cx.tokens.expect(",")?;
        }
        cx.tokens.accept("const");
        let directions = [("in", Direction::In), ("out", Direction::Out), ("inout", Direction::InOut)];
        let direction =
            directions.into_iter().find(|(word, _)| cx.tokens.accept(word)).map_or(Direction::In, |it| it.1);
        cx.tokens.accept("const");
        let specifier = declarations::specifier(cx)?;
        let name = (!matches!(cx.tokens.peek(), "," | ")")).then(|| cx.tokens.name()).transpose()?;
        let kind = specifier.after_name(cx)?.resolve(None)?;
        ensure!(kind != Type::Void, tr!("`%{name}` cannot be `void`", name = name.as_deref().unwrap_or("?")));
        parameters.push((name, Parameter { direction, kind }));
    }
    Ok(parameters)
}
