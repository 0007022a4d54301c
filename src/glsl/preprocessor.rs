//! Carries out the lines that start with `#`.

use anyhow::{Result, ensure};

use super::fold::{self, precedence};
use super::lexer::{Token, error_at, is_version_300, tokenize};
use super::macros::Macros;
use super::types::Scalar;

const MAX_TOKENS: usize = 100_000;
const MAX_CONDITION_LENGTH: usize = 256;

/// An `#if` whose `#endif` is still to come.
struct Conditional {
    line: usize,
    is_on: bool,
    /// Whether no later branch may be taken.
    is_settled: bool,
}

/// The result has balanced brackets, and no precision qualifiers.
pub fn preprocess(text: &str) -> Result<Vec<Token>> {
    let (mut macros, version) = (Macros::default(), if is_version_300(text) { "300" } else { "100" });
    for definition in ["GL_ES 1", "GL_FRAGMENT_PRECISION_HIGH 1", "__FILE__ 0", &format!("__VERSION__ {version}")] {
        macros.define(&tokenize(definition)?);
    }
    let (mut output, mut conditionals) = (Vec::new(), Vec::<Conditional>::new());
    let (tokens, mut in_directive) = (tokenize(text)?, false);
    let goes_on = |before: &Token, token: &Token| {
        in_directive = if before.starts_line { before.is("#") } else { in_directive };
        !token.starts_line || !(in_directive || token.is("#"))
    };
    for run in tokens.chunk_by(goes_on) {
        if run[0].is("#") {
            directive(&run[1..], &mut macros, &mut conditionals)?;
        } else if conditionals.last().is_none_or(|conditional| conditional.is_on) {
            output.extend(macros.expand(run)?);
            ensure!(output.len() <= MAX_TOKENS, tr!("it has more than %{most} tokens", most = MAX_TOKENS));
        }
    }
    if let Some(open) = conditionals.last() {
        return Err(unmatched(open.line, "#if"));
    }
    output.iter().try_for_each(Token::check)?;
    output.retain(|token| !matches!(&*token.text, "highp" | "mediump" | "lowp"));
    check_brackets(&output).map(|()| output)
}

fn unmatched(line: usize, mark: &str) -> anyhow::Error {
    error_at(line, tr!("this `%{mark}` has no partner", mark))
}

fn directive(tokens: &[Token], macros: &mut Macros, conditionals: &mut Vec<Conditional>) -> Result<()> {
    let Some((Token { text: name, line, .. }, rest)) = tokens.split_first() else { return Ok(()) };
    let malformed = || error_at(*line, tr!("this `#%{name}` line cannot be understood", name));
    let is_on = conditionals.last().is_none_or(|conditional| conditional.is_on);
    let holds = |macros: &mut Macros| match (&**name, rest) {
        ("else", _) => Ok(true),
        ("ifdef" | "ifndef", [word, ..]) => Ok(macros.is_defined(&word.text) == (&**name == "ifdef")),
        _ => {
            let tokens = macros.expand(&with_defined_answered(rest, macros))?;
            tokens.iter().try_for_each(Token::check)?;
            let mut left = tokens.as_slice();
            let value = (tokens.len() <= MAX_CONDITION_LENGTH).then(|| evaluate(&mut left, 0)).flatten();
            value.filter(|_| left.is_empty()).map(|value| value != 0.0).ok_or_else(malformed)
        }
    };
    match &**name {
        "if" | "ifdef" | "ifndef" => {
            let is_taken = is_on && holds(macros)?;
            conditionals.push(Conditional { line: *line, is_on: is_taken, is_settled: is_taken || !is_on });
        }
        "elif" | "else" => {
            let open = conditionals.last_mut().ok_or_else(|| unmatched(*line, &format!("#{name}")))?;
            open.is_on = !open.is_settled && holds(macros)?;
            open.is_settled |= open.is_on;
        }
        "endif" => _ = conditionals.pop().ok_or_else(|| unmatched(*line, "#endif"))?,
        _ if !is_on => {}
        "define" => {
            rest.first().map_or(Ok(()), Token::check)?;
            macros.define(rest).ok_or_else(malformed)?;
        }
        "undef" => macros.undefine(&rest.first().ok_or_else(malformed)?.text),
        // Messages keep to the file's own lines, whatever `#line` says.
        "version" | "extension" | "pragma" | "line" => {}
        "error" => {
            let words: Vec<_> = rest.iter().map(|token| &*token.text).collect();
            return Err(error_at(*line, format!("#error {:.200}", words.join(" "))));
        }
        _ => return Err(error_at(*line, tr!("GLSL has no `#%{name}`", name))),
    }
    Ok(())
}

fn with_defined_answered(mut tokens: &[Token], macros: &Macros) -> Vec<Token> {
    let mut answered = Vec::new();
    while let Some(first) = tokens.first() {
        let (name, rest) = match tokens {
            [_, open, name, close, rest @ ..] if first.is("defined") && open.is("(") && close.is(")") => {
                (Some(name), rest)
            }
            [_, name, rest @ ..] if first.is("defined") => (Some(name), rest),
            _ => (None, &tokens[1..]),
        };
        let answer = |name: &Token| if macros.is_defined(&name.text) { "1" } else { "0" }.into();
        answered.push(Token { text: name.map_or(first.text.clone(), answer), ..first.clone() });
        tokens = rest;
    }
    answered
}

/// Reads operators that bind more tightly than `weakest`.
fn evaluate(tokens: &mut &[Token], weakest: u8) -> Option<f64> {
    let first = tokens.split_off_first()?;
    let mut value = match &*first.text {
        "(" => evaluate(tokens, 0).filter(|_| tokens.split_off_first().is_some_and(|token| token.is(")")))?,
        "+" | "-" | "!" | "~" => fold::unary(&first.text, Scalar::Int, evaluate(tokens, u8::MAX)?),
        _ if first.is_name() => 0.0,
        _ => fold::literal(&first.text)?.1,
    };
    while let Some(strength) = tokens.first().and_then(|token| precedence(&token.text)).filter(|&it| it > weakest) {
        let operator = &tokens.split_off_first()?.text;
        value = fold::binary(operator, Scalar::Int, value, evaluate(tokens, strength)?);
    }
    Some(value)
}

fn check_brackets(tokens: &[Token]) -> Result<()> {
    let mut open: Vec<&Token> = Vec::new();
    for token in tokens {
        let partner = match &*token.text {
            "(" | "[" | "{" => {
                open.push(token);
                continue;
            }
            ")" => "(",
            "]" => "[",
            "}" => "{",
            _ => continue,
        };
        match open.pop() {
            Some(opener) if opener.is(partner) => {}
            Some(opener) if !opener.is("{") => return Err(unmatched(opener.line, &opener.text)),
            _ => return Err(unmatched(token.line, &token.text)),
        }
    }
    open.pop().map_or(Ok(()), |opener| Err(unmatched(opener.line, &opener.text)))
}
