//! Reads types, structs and variables.

use std::rc::Rc;

use anyhow::{Result, anyhow, ensure};

use super::calls::undeclared;
use super::context::{Context, Input, Symbol};
use super::dataflow::Mutability;
use super::expressions::{array_length, assignment};
use super::operand::{Access, Operand};
use super::site::SiteKind;
use super::types::Type;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Variable,
    Constant,
    Uniform,
    Varying { is_flat: bool },
    Output,
}

impl Storage {
    pub fn is_input(self) -> bool {
        matches!(self, Self::Uniform | Self::Varying { .. })
    }
}

/// A type as it stands before a name.
#[derive(Clone)]
pub struct Specifier {
    base: Type,
    /// The array's length, as [`array_length`] gives it.
    length: Option<Option<usize>>,
}

impl Specifier {
    /// An array without a length takes that of its value.
    pub fn resolve(self, value: Option<&Operand>) -> Result<Type> {
        let Some(length) = self.length else { return Ok(self.base) };
        let length = length.or(value.and_then(|value| value.kind.element()).map(|(_, length)| length));
        Type::array(
            self.base,
            length.ok_or_else(|| anyhow!(tr!("an array's length must be a constant whole number above 0")))?,
        )
    }

    /// This specifier with the brackets that may follow the name.
    pub fn after_name(&self, cx: &mut Context) -> Result<Self> {
        let length = array_length(cx)?;
        if length.is_some() && self.length.is_some() {
            cx.refuse(tr!("there are no arrays of `%{kind}`", kind = format!("{}[]", self.base)));
        }
        Ok(Self { base: self.base.clone(), length: length.or(self.length) })
    }
}

pub fn starts_declaration(cx: &Context) -> bool {
    let [first, second, ..] = cx.tokens.rest() else { return false };
    let after_brackets = || cx.tokens.rest().windows(2).find(|pair| pair[0].is("]")).map(|pair| &pair[1]);
    let next = if second.is("[") { after_brackets().unwrap_or(second) } else { second };
    first.is("const") || first.is("struct") || (cx.type_named(&first.text).is_some() && !next.is("("))
}

/// Reads the qualifiers. Those about interpolation and layout change nothing here.
pub fn storage(cx: &mut Context) -> Result<Storage> {
    let (mut storage, mut is_flat, mut is_for_varyings) = (Storage::Variable, false, false);
    loop {
        let (word, earlier) = (cx.tokens.peek(), storage);
        match word {
            "const" => storage = Storage::Constant,
            "uniform" => storage = Storage::Uniform,
            "varying" | "in" => storage = Storage::Varying { is_flat },
            "out" => storage = Storage::Output,
            "flat" => (is_flat, is_for_varyings) = (true, true),
            "smooth" | "centroid" | "invariant" => is_for_varyings = true,
            "layout" => {
                let from = cx.tokens.rest();
                cx.tokens.skip_past(")")?;
                let layout = &from[..from.len() - cx.tokens.rest().len()];
                cx.check_layout(layout);
                continue;
            }
            _ => break,
        }
        cx.tokens.take()?;
        if matches!(word, "in" | "out") {
            cx.needs_300(word);
        }
        if earlier != Storage::Variable {
            cx.refuse(tr!("`%{word}` cannot stand here", word));
        }
    }
    if is_for_varyings && !matches!(storage, Storage::Varying { .. } | Storage::Output) {
        cx.refuse(tr!("a `%{mark}` is missing before `%{word}`", mark = "in", word = cx.tokens.peek()));
    }
    Ok(storage)
}

pub fn specifier(cx: &mut Context) -> Result<Specifier> {
    let token = cx.tokens.take()?;
    let base = if token.is("struct") {
        let name = (cx.tokens.peek() != "{").then(|| cx.tokens.name()).transpose()?;
        let fields = cx.nested(fields)?;
        let kind = structure(cx, name.clone().unwrap_or("struct".into()), fields)?;
        name.map_or(Ok(()), |name| cx.declare(name, Symbol::Type(kind.clone())))?;
        kind
    } else {
        let is_unknown = token.is_name()
            && cx.symbol(&token.text).is_none()
            && cx.tokens.rest().first().is_some_and(|next| next.is_name());
        cx.type_named(&token.text).ok_or_else(|| match is_unknown {
            true => undeclared(cx, &token.text),
            false => anyhow!(tr!("a type is missing before `%{word}`, or a `}` stands too early", word = token.text)),
        })?
    };
    Ok(Specifier { base, length: array_length(cx)? })
}

/// Reads a struct's fields, from `{` to `}`.
pub fn fields(cx: &mut Context) -> Result<Vec<(Rc<str>, Type)>> {
    cx.tokens.expect("{")?;
    let mut fields = Vec::new();
    while fields.is_empty() || !cx.tokens.accept("}") {
        let word = cx.tokens.peek();
        if storage(cx)? != Storage::Variable || word == "struct" {
            cx.refuse(tr!("`%{word}` cannot stand here", word));
        }
        let (specifier, first) = (specifier(cx)?, fields.len());
        while fields.len() == first || cx.tokens.accept(",") {
            let (name, kind) = (cx.tokens.name()?, specifier.after_name(cx)?.resolve(None)?);
            ensure!(kind != Type::Void, tr!("`%{name}` cannot be `void`", name));
            cx.check_new_name(&name);
            if fields.iter().any(|(known, _)| *known == name) {
                cx.refuse(tr!("`%{name}` is already declared", name));
            }
            fields.push((name, kind));
        }
        cx.tokens.expect(";")?;
    }
    Ok(fields)
}

pub fn structure(cx: &mut Context, name: Rc<str>, fields: Vec<(Rc<str>, Type)>) -> Result<Type> {
    let wgsl = format!("TheirStruct{}", cx.module.globals.len());
    let members: String =
        fields.iter().enumerate().map(|(index, (_, kind))| format!("m{index}: {}, ", kind.wgsl())).collect();
    cx.module.globals.push(format!("struct {wgsl} {{ {members}}}\n"));
    Type::structure(name, wgsl, fields)
}

/// The names after a type, with their values, and the `;`.
pub fn variables(cx: &mut Context, storage: Storage, specifier: &Specifier) -> Result<()> {
    if !cx.tokens.accept(";") {
        // The grammar lets the first name be left out.
        if cx.tokens.peek() != "," {
            variable(cx, storage, specifier)?;
        }
        while cx.tokens.accept(",") {
            variable(cx, storage, specifier)?;
        }
        cx.tokens.expect(";")?;
    }
    Ok(())
}

/// Reads a variable, whose name comes into scope only after its value.
pub fn variable(cx: &mut Context, storage: Storage, specifier: &Specifier) -> Result<Operand> {
    let name = cx.tokens.name()?;
    let specifier = specifier.after_name(cx)?;
    let line = cx.tokens.line;
    cx.colours.is_in_use = false;
    let mark = cx.dataflow.mark();
    let value = cx.tokens.accept("=").then(|| first_value(cx)).transpose()?;
    match &value {
        Some(value) => {
            cx.check_whole_use(&value.kind);
            cx.check_first_value(&name, storage == Storage::Constant, mark);
        }
        None if storage == Storage::Constant => {
            cx.refuse(tr!("`%{name}` must get a value that is made of constants", name))
        }
        None => {}
    }
    let is_assigned = value.is_some() && !name.starts_with("gl_");
    let defined = specifier.resolve(value.as_ref()).and_then(|kind| define(cx, storage, name.clone(), &kind, value));
    cx.note_widening();
    let defined = cx.tokens.blame(line, defined)?;
    cx.colours.names.remove(&name);
    match storage {
        Storage::Varying { is_flat } => cx.check_varying(&defined.kind, is_flat),
        Storage::Uniform => {}
        _ if defined.kind.contains(&|part| matches!(part, Type::Sampler(_))) => cx.check_whole_use(&defined.kind),
        _ => {}
    }
    if let Some(variable) = cx.variable_named(&name) {
        let shared = if cx.function.is_some() { Mutability::Variable } else { Mutability::Global };
        cx.dataflow.set_mutability(variable, if storage == Storage::Constant { Mutability::Constant } else { shared });
    }
    if is_assigned {
        cx.record(SiteKind::Assignment, &name, line, Some(&defined), mark);
    }
    Ok(defined)
}

/// A large table of constants is kept as data, in place of the code that would build it on every run.
fn first_value(cx: &mut Context) -> Result<Operand> {
    let cost = cx.body.cost;
    let mark = cx.body.mark();
    let value = assignment(cx)?;
    let is_table = |numbers: &&Vec<f64>| value.kind.is_large() && numbers.iter().all(|number| number.is_finite());
    let Some(numbers) = value.constant.as_ref().filter(is_table) else { return Ok(value) };
    cx.body.take_from(mark);
    cx.body.cost = cost;
    let table = global(cx, &value.kind, &format!(" = {}", value.kind.literal(&mut numbers.iter().copied())));
    Ok(table.with_constant(value.constant))
}

fn global(cx: &mut Context, kind: &Type, initialiser: &str) -> Operand {
    let wgsl = format!("their_global{}", cx.module.globals.len());
    cx.module.globals.push(format!("var<private> {wgsl}: {}{initialiser};\n", kind.wgsl()));
    cx.module.global_cost += kind.scalars().pow(2) / 160;
    Operand::variable(kind.clone(), wgsl)
}

/// As in WebGL, a variable without a value is zero each time that its declaration is reached.
pub fn define(
    cx: &mut Context,
    storage: Storage,
    name: Rc<str>,
    kind: &Type,
    value: Option<Operand>,
) -> Result<Operand> {
    ensure!(*kind != Type::Void, tr!("`%{name}` cannot be `void`", name));
    let is_table =
        value.as_ref().is_some_and(|value| value.kind == *kind && kind.is_large() && value.constant.is_some());
    if let Some(table) =
        value.clone().filter(|it| is_table && storage == Storage::Constant && matches!(it.access, Access::Variable))
    {
        let constant = Operand { access: Access::ReadOnly(name.clone()), ..table };
        return cx.declare(name, Symbol::Variable(constant.clone())).map(|()| constant);
    }
    // With no recursion, a local can be global. WGSL then zeroes it once, and not in each inlined call.
    let mut variable =
        if cx.function.is_some() && !kind.is_large() { cx.body.variable(kind) } else { global(cx, kind, "") };
    if storage.is_input() {
        ensure!(value.is_none(), tr!("`%{name}` is a constant or an input, so it cannot be changed", name));
        variable.access = Access::ReadOnly(name.clone());
        let mutability = if storage == Storage::Uniform { Mutability::Global } else { Mutability::Variable };
        cx.module.inputs.push(Input { name: name.clone(), variable: variable.clone(), mutability });
        return cx.declare(name, Symbol::Input(cx.module.inputs.len() - 1)).map(|()| variable);
    }
    let value = value.map(|value| cx.body.convert(value, kind)).transpose()?;
    match &value {
        Some(value) if matches!(value.access, Access::Variable) => cx.body.fill(&variable, Some(value))?,
        Some(value) => cx.body.store(&variable, &value.code)?,
        None => cx.body.clear(&variable)?,
    }
    match storage {
        Storage::Constant => {
            (variable.access, variable.constant) =
                (Access::ReadOnly(name.clone()), value.and_then(|value| value.constant));
        }
        Storage::Output => cx.module.outputs.push(variable.clone()),
        _ => {}
    }
    cx.declare(name, Symbol::Variable(variable.clone())).map(|()| variable)
}

/// What follows `precision`. Everything is worked out at full precision, so the preprocessor has dropped the qualifier.
pub fn precision(cx: &mut Context) -> Result<()> {
    let _type = cx.tokens.take()?;
    cx.tokens.expect(";")
}
