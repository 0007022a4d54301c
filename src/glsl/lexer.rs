//! Splits GLSL into tokens, each of which knows its line in the student's file.

use std::fmt;
use std::rc::Rc;

use anyhow::{Result, anyhow, ensure};

/// The limit that WebGL 2 sets.
const MAX_TOKEN_LENGTH: usize = 1024;
const LONG_OPERATORS: &str = "<<= >>= ++ -- << >> <= >= == != && || ^^ += -= *= /= %= &= |= ^=";
const SHORT_OPERATORS: &str = "+-*/%<>=!&|^~?:;,.()[]{}";

#[derive(Clone, Debug, Default)]
pub struct Token {
    pub text: Rc<str>,
    /// Counted from 1.
    pub line: usize,
    /// The line that spells it. That is the `#define`, where `line` is the macro's use.
    pub spelt_on: usize,
    pub starts_line: bool,
    pub follows_space: bool,
    /// A macro's name inside its own expansion is never expanded again.
    pub is_final: bool,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
    }

    pub fn is_number(&self) -> bool {
        self.text.trim_start_matches('.').starts_with(|letter: char| letter.is_ascii_digit())
    }

    /// Refuses a character that only a comment may hold, and a word that is too long.
    pub fn check(&self) -> Result<()> {
        ensure!(
            self.text.len() <= MAX_TOKEN_LENGTH,
            error_at(self.line, tr!("a name may have %{most} characters", most = MAX_TOKEN_LENGTH))
        );
        let letter = self.text.chars().next().unwrap_or(' ');
        if letter.is_ascii_alphanumeric() || letter == '_' || SHORT_OPERATORS.contains(letter) {
            return Ok(());
        }
        let code = format!("U+{:04X}", u32::from(letter));
        let message = match letter {
            char::REPLACEMENT_CHARACTER => tr!("there is a character outside a comment here that is not ASCII"),
            // Rust escapes exactly those that print as nothing, or as a space.
            _ if !letter.is_ascii_graphic() && letter.escape_debug().len() > 1 => {
                tr!("the invisible character %{code} has no place in GLSL; retype this line", code)
            }
            _ => tr!("`%{letter}` (%{code}) has no place in GLSL", letter, code),
        };
        Err(error_at(self.line, message))
    }
}

/// An error that an editor can mark on its line.
#[derive(Clone, Debug)]
pub struct LineError {
    pub line: usize,
    pub message: String,
}

impl fmt::Display for LineError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&tr!("line %{line}: %{message}", line = self.line, message = self.message))
    }
}

pub fn error_at(line: usize, message: String) -> anyhow::Error {
    anyhow!(LineError { line, message })
}

/// Whether it is GLSL ES 3.00, and not 1.00.
pub fn is_version_300(text: &str) -> bool {
    let is_directive = |line: &str| line.replace([' ', '\t', '\u{feff}'], "").starts_with("#version300");
    text.split(['\n', '\r']).any(is_directive)
}

pub fn tokenize(text: &str) -> Result<Vec<Token>> {
    let (code, lines) = without_comments(text)?;
    let (mut tokens, mut rest) = (Vec::new(), code.as_str());
    loop {
        let trimmed = rest.trim_start_matches([' ', '\t', '\n', '\x0b', '\x0c']);
        let space = &rest[..rest.len() - trimmed.len()];
        if trimmed.is_empty() {
            return Ok(tokens);
        }
        let (text, after) = trimmed.split_at(token_length(trimmed));
        let line = lines[code.len() - trimmed.len()];
        tokens.push(Token {
            text: text.into(),
            line,
            spelt_on: line,
            starts_line: tokens.is_empty() || space.contains('\n'),
            follows_space: !space.is_empty(),
            is_final: false,
        });
        rest = after;
    }
}

pub fn token_length(text: &str) -> usize {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let bytes = text.as_bytes();
    if let [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] = bytes {
        let is_hexadecimal = matches!(bytes, [b'0', b'x' | b'X', ..]);
        let goes_on = |pair: &&[u8]| match pair {
            [b'e' | b'E', b'+' | b'-'] => !is_hexadecimal,
            _ => is_word(pair[1]) || pair[1] == b'.',
        };
        return 1 + bytes.windows(2).take_while(goes_on).count();
    }
    let operator = LONG_OPERATORS.split(' ').find(|operator| text.starts_with(operator));
    match bytes.iter().take_while(|&&byte| is_word(byte)).count() {
        0 => operator.map_or_else(|| text.chars().next().map_or(0, char::len_utf8), str::len),
        length => length,
    }
}

/// Removes comments and joins continued lines. Gives the line that each byte came from.
fn without_comments(text: &str) -> Result<(String, Vec<usize>)> {
    // ES 1.00 continues no comment. That matters, since Big5 and GBK characters can end in a backslash's byte.
    let continues_comments = is_version_300(text);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let mut code = String::new();
    let mut lines = Vec::new();
    let mut line = 1;
    let mut rest = text.as_str();
    while let Some(letter) = rest.chars().next() {
        let (length, kept) = if rest.starts_with("//") {
            let is_end = |&(end, _): &(usize, &str)| !continues_comments || !rest[..end].ends_with('\\');
            (rest.match_indices('\n').find(is_end).map_or(rest.len(), |(end, _)| end), Some(' '))
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let end = comment.find("*/").ok_or_else(|| error_at(line, tr!("this comment has no `*/` to end it")))?;
            (end + 4, Some(' '))
        } else if rest.starts_with("\\\n") {
            (2, None)
        } else {
            (letter.len_utf8(), Some(letter))
        };
        code.extend(kept);
        lines.resize(code.len(), line);
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    Ok((code, lines))
}
