//! WebGL's rules that depend on types and on what is constant. The parser asks about each construct as it reads it.

use super::context::Context;
use super::dataflow::Mutability;
use super::lexer::Token;
use super::operand::{Operand, kinds_of};
use super::types::{FLOAT, INT, Scalar, Type};
use super::webgl::not_in_100;
use super::{built_ins, fold, textures};

impl Context<'_> {
    pub fn refuse(&mut self, message: String) {
        self.module.refusals.add(self.tokens.line, message);
    }

    /// Refuses a word that ES 1.00 lacks in this place.
    pub fn needs_300(&mut self, word: &str) {
        if !self.dialect.is_300 {
            self.refuse(not_in_100(word));
        }
    }

    pub fn check_built_in_name(&mut self, name: &str, line: usize) {
        if let Some(reason) = self.dialect.lacks(name) {
            self.module.refusals.add(line, reason);
        }
    }

    /// ES 1.00 has most functions for floats alone.
    pub fn check_built_in_call(&mut self, name: &str, line: usize, arguments: &[Operand], result: &Operand) {
        self.check_built_in_name(name, line);
        let is_for_vectors = name.contains("Than") || ["equal", "notEqual", "not", "any", "all"].contains(&name);
        if is_for_vectors && arguments[0].kind.scalars() == 1 {
            self.refuse(tr!("no form of `%{name}` takes `%{given}`", name, given = kinds_of(arguments)));
        }
        let selects = name == "mix" && arguments.iter().any(|it| it.kind.scalar() == Some(Scalar::Bool));
        if !self.dialect.is_300 && (selects || result.kind.scalar() == Some(Scalar::Int)) {
            let message = tr!("in GLSL ES 1.00, `%{name}` takes only floats", name);
            self.module.refusals.add(line, message);
        }
    }

    pub fn check_new_name(&mut self, name: &str) {
        if name.starts_with("gl_") {
            self.refuse(tr!("a name may not hold `__`, or start with `gl_` or `webgl_`"));
        }
    }

    /// ES 1.00 lets a shader add forms to a built-in function, and ES 3.00 does not.
    pub fn check_function_name(&mut self, name: &str, parameters: &[Type]) {
        self.check_new_name(name);
        let is_built_in = textures::is_function(name) || built_ins::names().any(|known| known == name);
        if !is_built_in || self.dialect.lacks(name).is_some() {
            return;
        }
        let has_floats = parameters.iter().all(|kind| kind.scalar() == Some(Scalar::Float));
        if self.dialect.is_300 || (has_floats && built_ins::takes(name, parameters)) {
            self.refuse(tr!("`%{name}` is one of GLSL's own functions, so it cannot be defined again", name));
        }
    }

    /// Refuses to assign, compare or return an array in ES 1.00, and a sampler in either version.
    pub fn check_whole_use(&mut self, kind: &Type) {
        if kind.contains(&|part| matches!(part, Type::Sampler(_))) {
            self.refuse(tr!("a sampler can only be a uniform, or be passed to a function"));
        } else if !self.dialect.is_300 && kind.contains(&|part| matches!(part, Type::Array(..))) {
            self.refuse(tr!("GLSL ES 1.00 can use an array only element by element, or pass it to a function"));
        }
    }

    pub fn check_choice(&mut self, kind: &Type) {
        if matches!(kind, Type::Struct(_) | Type::Array(..) | Type::Sampler(_))
            || (*kind == Type::Void && self.dialect.is_300)
        {
            self.refuse(tr!("`%{operator}` does not work on a `%{kind}`", operator = "?:", kind));
        }
    }

    pub fn check_varying(&mut self, kind: &Type, is_flat: bool) {
        let is_allowed = |part: &Type| match part.scalar() {
            Some(scalar) => scalar == Scalar::Float || (scalar.is_integer() && is_flat),
            None => matches!(part, Type::Array(..)) || (self.dialect.is_300 && matches!(part, Type::Struct(_))),
        };
        if kind.contains(&|part| !is_allowed(part)) {
            self.refuse(tr!("a varying cannot be a `%{kind}`", kind));
        }
    }

    /// `tokens` run from `layout` to its `)`.
    pub fn check_layout(&mut self, tokens: &[Token]) {
        let is_known = |part: &[Token]| match part {
            [word] => ["std140", "row_major", "column_major"].contains(&&*word.text),
            [word, equals, number] => word.is("location") && equals.is("=") && number.text.parse::<u32>().is_ok(),
            _ => false,
        };
        if !matches!(tokens, [_, open, inner @ .., _] if open.is("(") && inner.split(|it| it.is(",")).all(is_known)) {
            self.refuse(tr!("this must read like `layout(location = 0)` or `layout(std140)`"));
        }
    }

    /// The index has been read since this mark.
    pub fn check_index(&mut self, whole: &Operand, mark: usize) {
        let mutability = self.mutability_since(mark);
        if !self.dialect.is_300 && mutability > Mutability::LoopIndex {
            self.refuse(tr!("in GLSL ES 1.00, an index may be made only of constants and of `for` loops' counters"));
        }
        let is_special = whole.kind.contains(&|part| matches!(part, Type::Sampler(_))) && self.dialect.is_300;
        if mutability > Mutability::Constant && (is_special || whole.name.as_deref() == Some("gl_FragData")) {
            self.refuse(tr!("this array's index must be a constant"));
        }
    }

    /// A variable's first value has been read since this mark. ES 1.00 lets a global start from a uniform or another global.
    pub fn check_first_value(&mut self, name: &str, is_constant: bool, mark: usize) {
        let allowed = match self.function {
            _ if is_constant => Mutability::Constant,
            Some(_) => return,
            None if self.dialect.is_300 => Mutability::Constant,
            None => Mutability::Global,
        };
        if self.mutability_since(mark) > allowed {
            self.refuse(tr!("`%{name}` must get a value that is made of constants", name));
        }
    }

    pub fn check_write(&mut self, name: &str, variable: usize) {
        match self.dataflow.mutability(variable) {
            Mutability::LoopIndex => {
                self.refuse(tr!("in GLSL ES 1.00, a loop's body may not change its counter `%{name}`", name))
            }
            Mutability::ConstantParameter => {
                self.refuse(tr!("`%{name}` is a constant or an input, so it cannot be changed", name))
            }
            _ => {}
        }
    }

    /// Holds a `for` to appendix A of ES 1.00, once its `header` has been read, which lies between the brackets.
    /// `marks` are the places among the reads at which its three parts start. Gives its counter.
    pub fn check_loop(&mut self, header: &[Token], marks: [usize; 3]) -> Option<usize> {
        if self.dialect.is_300 {
            return None;
        }
        let counter = self.loop_counter(header, marks);
        counter
            .map_err(|reason| self.module.refusals.add(header.first().map_or(self.tokens.line, |it| it.line), reason))
            .ok()
    }

    fn loop_counter(&mut self, header: &[Token], marks: [usize; 3]) -> Result<usize, String> {
        let malformed = || tr!("in GLSL ES 1.00, a loop must have the form `for (int i = 0; i < COUNT; i++)`");
        let parts: Vec<_> = header.split(|token| token.is(";")).collect();
        let [[kind, name, equals, start @ ..], [tested, relation, bound @ ..], step] = parts[..] else {
            return Err(malformed());
        };
        let is_scalar = [Some(INT), Some(FLOAT)].contains(&Type::built_in(&kind.text));
        let is_relation = matches!(&*relation.text, "<" | "<=" | ">" | ">=" | "==" | "!=");
        let is_counter = |token: &Token| token.text == name.text;
        let is_increment = |token: &Token| token.is("++") || token.is("--");
        let amount = match step {
            [a, b] if (is_counter(a) && is_increment(b)) || (is_increment(a) && is_counter(b)) => Some(&[][..]),
            [a, operator, amount @ ..] if is_counter(a) && (operator.is("+=") || operator.is("-=")) => Some(amount),
            _ => None,
        };
        // A weaker operator outside brackets would make the part something else than it starts as.
        let is_one = |tokens: &[Token], weakest| {
            outside_brackets(tokens).all(|it| {
                !it.is(",") && (weakest == 0 || !it.is("?")) && fold::precedence(&it.text).is_none_or(|it| it > weakest)
            })
        };
        let is_formed = is_scalar
            && equals.is("=")
            && is_counter(tested)
            && is_relation
            && is_one(start, 0)
            && is_one(bound, fold::precedence(&relation.text).unwrap_or(0))
            && amount.is_some_and(|it| is_one(it, 0));
        let counter = self.variable_named(&name.text).filter(|_| is_formed).ok_or_else(malformed)?;
        // The test and the step each read the counter first.
        let [start, test, step] = marks;
        let others = [start..test, test + 1..step, step + 1..self.dataflow.mark()];
        if others.into_iter().any(|range| self.dataflow.mutability_of(range) > Mutability::Constant) {
            return Err(tr!("in GLSL ES 1.00, a loop's start, bound and step must be constants"));
        }
        Ok(counter)
    }

    fn mutability_since(&self, mark: usize) -> Mutability {
        self.dataflow.mutability_of(mark..self.dataflow.mark())
    }
}

fn outside_brackets(tokens: &[Token]) -> impl Iterator<Item = &Token> {
    let mut depth = 0;
    tokens.iter().filter(move |token| {
        depth += i32::from(token.is("(") || token.is("[")) - i32::from(token.is(")") || token.is("]"));
        depth == 0
    })
}
