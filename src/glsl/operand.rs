//! What an expression comes to.

use std::rc::Rc;

use super::types::{Scalar, Type};

/// A variable is read only when an operator uses it, as in Chromium: `s + f(s)` sees what `f` left in `s`.
#[derive(Clone, Debug)]
pub struct Operand {
    pub kind: Type,
    /// WGSL that has no side effect, and is never a constant expression, in which WGSL would refuse `1.0 / 0.0`.
    pub code: String,
    pub access: Access,
    /// The operand's numbers in order, if they are known already.
    pub constant: Option<Vec<f64>>,
    /// The name of the student's variable that the operand is a part of.
    pub name: Option<Rc<str>>,
}

#[derive(Clone, Debug)]
pub enum Access {
    Value,
    /// Part of a constant or an input of this name.
    ReadOnly(Rc<str>),
    Variable,
    /// Several components of the vector variable with this WGSL.
    Swizzle(String, Vec<usize>),
}

impl Operand {
    pub fn value(kind: Type, code: String) -> Self {
        Self { kind, code, access: Access::Value, constant: None, name: None }
    }

    pub fn variable(kind: Type, code: String) -> Self {
        Self { access: Access::Variable, ..Self::value(kind, code) }
    }

    pub fn with_constant(self, constant: Option<Vec<f64>>) -> Self {
        Self { constant, ..self }
    }

    /// The value of a constant `int` or `uint`.
    pub fn integer(&self) -> Option<i64> {
        let is_integer = matches!(self.kind, Type::Vector(scalar, 1) if scalar.is_integer());
        self.constant.as_ref().filter(|_| is_integer).map(|constant| constant[0] as i64)
    }

    /// Whether it would be of this type, if its integers were floats.
    pub fn widens_to(&self, kind: &Type) -> bool {
        matches!((&self.kind, kind), (Type::Vector(from, m), Type::Vector(Scalar::Float, n)) if from.is_integer() && m == n)
    }

    /// A scalar repeated `count` times. A vector stays as it is.
    pub fn splat(&self, count: usize) -> String {
        match self.kind {
            Type::Vector(scalar, 1) if count > 1 => format!("{}({})", Type::Vector(scalar, count).wgsl(), self.code),
            _ => self.code.clone(),
        }
    }
}

/// The operands' types, for a message.
pub fn kinds_of(operands: &[Operand]) -> String {
    let kinds: Vec<_> = operands.iter().take(16).map(|operand| operand.kind.to_string()).collect();
    format!("({})", kinds.join(", "))
}
