//! Splits GLSL for an editor's colours. Unlike the lexer, it takes any text.

use super::cursor::is_keyword;
use super::lexer::token_length;
use super::types::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Plain,
    Comment,
    Keyword,
    Type,
    Number,
    Function,
}

/// The pieces add up to the text.
pub fn highlight(mut text: &str) -> impl Iterator<Item = (&str, Syntax)> {
    std::iter::from_fn(move || {
        let (length, syntax) = match text.as_bytes() {
            [] => return None,
            [b'/', b'/', ..] => (text.find('\n').unwrap_or(text.len()), Syntax::Comment),
            [b'/', b'*', ..] => (text[2..].find("*/").map_or(text.len(), |end| end + 4), Syntax::Comment),
            [b'#', b'a'..=b'z', ..] => (1 + token_length(&text[1..]), Syntax::Keyword),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (token_length(text), Syntax::Number),
            [first, ..] if first.is_ascii_alphabetic() || *first == b'_' => {
                let (word, rest) = text.split_at(token_length(text));
                let syntax = match () {
                    () if is_keyword(word) => Syntax::Keyword,
                    () if Type::built_in(word).is_some() => Syntax::Type,
                    () if rest.starts_with('(') => Syntax::Function,
                    () => Syntax::Plain,
                };
                (word.len(), syntax)
            }
            _ => (text.ceil_char_boundary(1), Syntax::Plain),
        };
        let piece;
        (piece, text) = text.split_at(length);
        Some((piece, syntax))
    })
}

#[test]
fn any_text_is_kept_whole_and_each_piece_gets_its_kind() {
    use Syntax::*;
    let text = "#if 光\nif (f(1e-3)) vec3 // 2\n/* open";
    let pieces: Vec<_> = highlight(text).collect();
    assert_eq!(pieces.iter().map(|piece| piece.0).collect::<String>(), text);
    let expected = [
        ("#if", Keyword),
        ("if", Keyword),
        ("f", Function),
        ("1e-3", Number),
        ("vec3", Type),
        ("// 2", Comment),
        ("/* open", Comment),
    ];
    assert_eq!(pieces.into_iter().filter(|piece| piece.1 != Plain).collect::<Vec<_>>(), expected);
}
