//! The student's functions, and calls to them.

use std::rc::Rc;

use anyhow::{Result, ensure};

use super::body::Body;
use super::operand::{Access, Operand};
use super::types::Type;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    In,
    Out,
    InOut,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub direction: Direction,
    pub kind: Type,
}

/// The WGSL of an `out` or `inout` parameter, inside its function.
pub fn pointer_parameter(place: usize) -> String {
    format!("(*p{place})")
}

pub struct Function {
    pub name: Rc<str>,
    pub wgsl: String,
    pub result: Type,
    /// In WGSL they are `p0`, `p1` and so on, and those that go out are pointers.
    pub parameters: Vec<Parameter>,
    /// The body, or None while there is only a prototype.
    pub body: Option<Body>,
}

impl Function {
    pub fn has_signature(&self, result: &Type, parameters: &[(Direction, Type)]) -> bool {
        let own = self.parameters.iter().map(|parameter| (parameter.direction, parameter.kind.clone()));
        self.result == *result && own.eq(parameters.iter().cloned())
    }

    pub fn takes(&self, arguments: &[Operand], may_widen: bool) -> bool {
        let fits = |(parameter, argument): (&Parameter, &Operand)| {
            argument.kind == parameter.kind
                || (may_widen && parameter.direction == Direction::In && argument.widens_to(&parameter.kind))
        };
        arguments.len() == self.parameters.len() && self.parameters.iter().zip(arguments).all(fits)
    }

    /// The parameters' types, for a message.
    pub fn kinds(&self) -> String {
        let kinds: Vec<_> = self.parameters.iter().map(|parameter| parameter.kind.to_string()).collect();
        format!("({})", kinds.join(", "))
    }

    /// WGSL that defines a function of this shape.
    pub fn define(&self, name: &str, code: &str) -> String {
        let declared =
            self.parameters.iter().enumerate().map(|(index, Parameter { direction, kind })| match direction {
                Direction::In => format!("p{index}: {}", kind.wgsl()),
                _ => format!("p{index}: ptr<function, {}>", kind.wgsl()),
            });
        let arrow = if self.result == Type::Void { "" } else { "->" };
        format!("fn {name}({}) {arrow} {} {{\n{code}}}\n", declared.collect::<Vec<_>>().join(", "), self.result.wgsl())
    }

    /// Arguments are copied in and copied out. As in WebGL, an `out` starts at zero.
    pub fn call(&self, body: &mut Body, arguments: Vec<Operand>) -> Result<Operand> {
        let (mut passed, mut outputs) = (Vec::new(), Vec::new());
        for (Parameter { direction, kind }, argument) in self.parameters.iter().zip(arguments) {
            if *direction == Direction::In {
                body.spend_on(kind);
                passed.push(body.convert(argument, kind)?.code);
                continue;
            }
            ensure!(
                !matches!(argument.access, Access::Value),
                tr!(
                    "`%{name}` writes to its argument %{number}, so that must be a variable",
                    name = self.name,
                    number = passed.len() + 1
                )
            );
            let copy = body.variable(kind);
            if *direction == Direction::Out { body.clear(&copy) } else { body.store(&copy, &argument.code) }?;
            passed.push(format!("&{}", copy.code));
            outputs.push((argument, copy));
        }
        let call = format!("{}({})", self.wgsl, passed.join(", "));
        let result = if self.result == Type::Void {
            body.line(call + ";");
            Operand::value(Type::Void, String::new())
        } else {
            body.compute(self.result.clone(), call)
        };
        outputs.iter().try_for_each(|(argument, copy)| body.store(argument, &copy.code))?;
        Ok(result)
    }
}
