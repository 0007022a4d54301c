//! The rules that the tokens alone decide: each version's words, operators and numbers, and where a precision stands.

use std::collections::HashMap;

use super::Refusals;
use super::dialect::{Dialect, is_among, not_in_100, not_in_300};
use crate::glsl::lexer::Token;
use crate::glsl::types::{Scalar, Type};

const RESERVED: &str = "asm class union enum typedef template this goto inline noinline volatile public static extern \
    external interface long short double half fixed unsigned superp input output hvec2 hvec3 hvec4 dvec2 dvec3 dvec4 \
    fvec2 fvec3 fvec4 sampler1D sampler1DShadow sampler2DRect sampler3DRect sampler2DRectShadow sizeof cast namespace \
    using";
const RESERVED_IN_100: &str = "packed switch default flat sampler3D sampler2DShadow";
const RESERVED_IN_300: &str = "coherent restrict readonly writeonly resource atomic_uint noperspective patch sample \
    subroutine common partition active filter attribute varying";
const OPERATORS_OF_300: &str = "% << >> & | ^ ~ %= <<= >>= &= |= ^=";
const QUALIFIERS_OF_300: &str = "layout smooth centroid";

pub fn is_precision(token: &Token) -> bool {
    matches!(&*token.text, "highp" | "mediump" | "lowp")
}

pub fn check_spelling(tokens: &[Token], dialect: &Dialect, refusals: &mut Refusals) {
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1);
        let reason = if dialect.is_300 { word_of_300(token) } else { word_of_100(token, next) };
        if let Some(reason) = reason.or_else(|| reserved_name(token)) {
            refusals.add(token.line, reason);
        }
    }
    check_precisions(tokens, refusals);
    check_outputs(tokens, refusals);
}

/// Of several outputs, each needs a `layout(location = N)` before it.
fn check_outputs(tokens: &[Token], refusals: &mut Refusals) {
    // A parameter's `out` follows one of these.
    let is_parameter = |before: &Token| ["(", ",", "const"].iter().any(|mark| before.is(mark));
    let outputs: Vec<_> = tokens.windows(2).filter(|pair| pair[1].is("out") && !is_parameter(&pair[0])).collect();
    for pair in outputs.iter().filter(|pair| outputs.len() > 1 && !pair[0].is(")")) {
        refusals.add(pair[1].line, tr!("with several outputs, each needs a `layout(location = N)`"));
    }
}

fn reserved(word: &str) -> String {
    tr!("`%{word}` is one of GLSL's own words, so it cannot be a name", word)
}

fn reserved_name(token: &Token) -> Option<String> {
    let word = &*token.text;
    if word.contains("__") || word.starts_with("webgl_") || word.starts_with("_webgl_") {
        return Some(tr!("a name may not hold `__`, or start with `gl_` or `webgl_`"));
    }
    is_among(word, RESERVED).then(|| reserved(word))
}

fn word_of_300(token: &Token) -> Option<String> {
    let word = &*token.text;
    is_among(word, RESERVED_IN_300).then(|| if word == "varying" { not_in_300(word) } else { reserved(word) })
}

fn word_of_100(token: &Token, next: Option<&Token>) -> Option<String> {
    let word = &*token.text;
    if matches!(word, "while" | "do") {
        return Some(tr!("GLSL ES 1.00 has no `%{word}` loop. Its only loop is a `for` with constant bounds", word));
    }
    if token.is_number() {
        let suffixes: &[char] =
            if word.starts_with("0x") || word.starts_with("0X") { &['u', 'U'] } else { &['u', 'U', 'f', 'F'] };
        return word
            .ends_with(suffixes)
            .then(|| tr!("in GLSL ES 1.00, a number such as `%{word}` may not end in a letter", word));
    }
    // The other words of ES 3.00 are free to be names.
    let is_used_as_word = next.is_some_and(|next| next.is_name() || next.is("("));
    let is_of_300 =
        is_among(word, QUALIFIERS_OF_300) || Type::built_in(word).is_some_and(|kind| !is_type_of_100(word, &kind));
    let is_refused =
        is_among(word, OPERATORS_OF_300) || is_among(word, RESERVED_IN_100) || (is_of_300 && is_used_as_word);
    is_refused.then(|| not_in_100(word))
}

fn is_type_of_100(word: &str, kind: &Type) -> bool {
    match kind {
        Type::Vector(scalar, _) => *scalar != Scalar::Uint,
        Type::Matrix(..) => !word.contains('x'),
        Type::Sampler(_) => matches!(word, "sampler2D" | "samplerCube"),
        _ => true,
    }
}

/// The type whose default precision a type takes, or None if it has no precision.
fn precision_class(word: &str) -> Option<&str> {
    let kind = Type::built_in(word)?;
    match kind.scalar() {
        Some(Scalar::Float) => Some("float"),
        Some(Scalar::Int | Scalar::Uint) => Some("int"),
        _ => matches!(kind, Type::Sampler(_)).then_some(word),
    }
}

/// A fragment shader has no default precision for floats, so each needs its own or a `precision` line above it.
fn check_precisions(tokens: &[Token], refusals: &mut Refusals) {
    // Each default, with the depth of the braces that it stands in.
    let mut defaults = HashMap::from(["int", "sampler2D", "samplerCube"].map(|class| (class, 0)));
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        let word_at = |offset: usize| tokens.get(index + offset).map_or("", |token| &*token.text);
        let is_qualified = index > 0 && is_precision(&tokens[index - 1]);
        let misplaced = || tr!("`%{word}` cannot stand here", word = token.text);
        match &*token.text {
            "{" => depth += 1,
            "}" => {
                depth -= 1;
                defaults.retain(|_, own| *own <= depth);
            }
            "precision" => match precision_class(word_at(2)) {
                Some(class) if class == word_at(2) && is_precision(&tokens[index + 1]) => {
                    defaults.entry(class).or_insert(depth);
                }
                _ => refusals.add(token.line, tr!("this line must read like `precision highp float;`")),
            },
            _ if is_precision(token) => {
                if precision_class(word_at(1)).is_none() || word_at(2) == "(" {
                    refusals.add(token.line, misplaced());
                }
            }
            word => {
                let is_constructor =
                    word_at(1) == "(" || (word_at(1) == "[" && [word_at(3), word_at(4)].contains(&"("));
                let lacks_default = precision_class(word).filter(|class| !defaults.contains_key(class));
                if let Some(class) = lacks_default.filter(|_| !is_qualified && !is_constructor) {
                    refusals.add(
                        token.line,
                        tr!("a `%{word}` needs a line such as `precision highp %{class};` above it", word, class),
                    );
                }
            }
        }
    }
}
