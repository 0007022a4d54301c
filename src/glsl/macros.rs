//! `#define`s and their expansion, with a limit on the work, since a few lines can ask for billions of tokens.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::lexer::{Token, error_at};

const MAX_STEPS: usize = 500_000;
const MAX_ARGUMENT_DEPTH: usize = 64;

struct Macro {
    /// Each parameter's place. None if it takes no brackets.
    parameters: Option<HashMap<Rc<str>, usize>>,
    body: Vec<Token>,
}

/// What is still to be read, last first.
enum Pending {
    Token(Token),
    EndOf(Rc<str>),
}

#[derive(Default)]
pub struct Macros {
    defined: HashMap<Rc<str>, Rc<Macro>>,
    /// The macros whose expansion is being read.
    active: HashSet<Rc<str>>,
    steps: usize,
}

impl Macros {
    /// Takes what follows `#define`, and says whether that changes a macro. None if it is malformed.
    pub fn define(&mut self, tokens: &[Token]) -> Option<bool> {
        let (name, mut body) = tokens.split_first().filter(|(name, _)| name.is_name())?;
        let mut parameters = None;
        if body.first().is_some_and(|token| token.is("(") && !token.follows_space) {
            let end = body.iter().position(|token| token.is(")"))?;
            let names = body[1..end].iter().step_by(2);
            let is_list =
                names.clone().all(Token::is_name) && body[1..end].iter().skip(1).step_by(2).all(|it| it.is(","));
            if !is_list || body[end - 1].is(",") {
                return None;
            }
            parameters = Some(names.map(|name| name.text.clone()).zip(0..).collect());
            body = &body[end + 1..];
        }
        let new = Rc::new(Macro { parameters, body: body.into() });
        let old = self.defined.insert(name.text.clone(), new.clone());
        let words = |it: &Macro| it.body.iter().map(|token| token.text.clone()).collect::<Vec<_>>();
        Some(old.is_some_and(|old| old.parameters != new.parameters || words(&old) != words(&new)))
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub fn expand(&mut self, tokens: &[Token]) -> Result<Vec<Token>> {
        self.expand_within(tokens, 0)
    }

    fn expand_within(&mut self, tokens: &[Token], depth: usize) -> Result<Vec<Token>> {
        let mut input: Vec<_> = tokens.iter().rev().cloned().map(Pending::Token).collect();
        let mut output = Vec::new();
        while let Some(mut token) = self.next(&mut input) {
            token.is_final |= self.active.contains(&token.text);
            let found = self.defined.get(&token.text).filter(|_| !token.is_final).cloned();
            let Some(found) = found.filter(|found| found.parameters.is_none() || self.opens_bracket(&mut input)) else {
                let text = if token.is("__LINE__") { token.line.to_string().into() } else { token.text };
                output.push(Token { text, ..token });
                continue;
            };
            let mut arguments = Vec::new();
            if let Some(parameters) = &found.parameters {
                ensure!(depth < MAX_ARGUMENT_DEPTH, too_large(&token));
                for argument in self.arguments(&token, parameters.len(), &mut input)? {
                    self.spend(argument.len(), &token)?;
                    arguments.push(self.expand_within(&argument, depth + 1)?);
                }
            }
            self.active.insert(token.text.clone());
            input.push(Pending::EndOf(token.text.clone()));
            for part in found.body.iter().rev() {
                let own = [Token { line: token.line, ..part.clone() }];
                let place = found.parameters.as_ref().and_then(|parameters| parameters.get(&part.text));
                let parts = place.and_then(|&place| arguments.get(place)).map_or(&own[..], Vec::as_slice);
                self.spend(parts.len().max(1), &token)?;
                input.extend(parts.iter().rev().cloned().map(Pending::Token));
            }
        }
        Ok(output)
    }

    fn spend(&mut self, steps: usize, name: &Token) -> Result<()> {
        self.steps += steps;
        ensure!(self.steps <= MAX_STEPS, too_large(name));
        Ok(())
    }

    fn next(&mut self, input: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match input.pop()? {
                Pending::Token(token) => return Some(token),
                Pending::EndOf(name) => self.active.remove(&name),
            };
        }
    }

    /// Takes the next token if it is a `(`.
    fn opens_bracket(&mut self, input: &mut Vec<Pending>) -> bool {
        let other = match self.next(input) {
            Some(token) if token.is("(") => return true,
            other => other,
        };
        input.extend(other.map(Pending::Token));
        false
    }

    fn arguments(&mut self, name: &Token, count: usize, input: &mut Vec<Pending>) -> Result<Vec<Vec<Token>>> {
        let mut arguments = Vec::new();
        let mut current = Vec::new();
        let mut depth = 0;
        while let Some(token) = self.next(input) {
            if depth > 0 || !(token.is(",") || token.is(")")) {
                depth += i32::from(token.is("(")) - i32::from(token.is(")"));
                current.push(token);
                continue;
            }
            if count > 0 || !current.is_empty() {
                arguments.push(std::mem::take(&mut current));
            }
            if token.is(")") {
                let given = arguments.len();
                let message = || {
                    tr!("the macro `%{name}` takes %{count} arguments, not %{given}", name = name.text, count, given)
                };
                return if given == count { Ok(arguments) } else { Err(error_at(name.line, message())) };
            }
        }
        Err(error_at(name.line, tr!("this `%{mark}` has no partner", mark = "(")))
    }
}

fn too_large(name: &Token) -> anyhow::Error {
    let limits = tr!(
        "its macros expand too far: the limits are %{most} tokens and %{deepest} levels of arguments",
        most = MAX_STEPS,
        deepest = MAX_ARGUMENT_DEPTH
    );
    error_at(name.line, limits)
}
