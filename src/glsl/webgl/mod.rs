//! What Chromium's WebGL refuses, though this compiler can run it. Such a shader is compiled all the same, so that it
//! can be debugged, and its refusals are listed.

mod dialect;
mod spelling;

pub use dialect::{Dialect, EXTENSIONS, not_in_100};
pub use spelling::{check_spelling, is_precision};

use super::lexer::LineError;

/// The first few lines that WebGL would refuse, each with its first reason.
#[derive(Default)]
pub struct Refusals(Vec<LineError>);

impl Refusals {
    const MAX: usize = 3;

    /// Line 0 holds GLSL's own declarations, which no rule applies to.
    pub fn add(&mut self, line: usize, message: String) {
        let place = self.0.partition_point(|known| known.line < line);
        if line > 0 && self.0.get(place).is_none_or(|known| known.line != line) {
            self.0.insert(place, LineError { line, message });
            self.0.truncate(Self::MAX);
        }
    }

    /// In the order of their lines.
    pub fn all(&self) -> &[LineError] {
        &self.0
    }
}
