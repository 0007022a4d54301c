//! The lines to look at for a wrong value.

use std::f64::consts::{PI, TAU};

use super::recording::Recording;
use crate::glsl::Source;

/// More would be no help.
const MAX_LINES: usize = 3;

/// A few lines, the likeliest first, each with an entry at which to see it at work.
#[derive(Clone, Debug, Default)]
pub struct Cause(Vec<(usize, usize)>);

/// Such a constant is what its name says, so its definition is no cause.
fn is_of_pi(value: f64) -> bool {
    [PI, TAU, PI.recip(), TAU.recip()].iter().any(|known| (value / known - 1.0).abs() < 1e-3)
}

impl Cause {
    /// Adds the lines of these entries, as far as there is room.
    pub fn or_at(self, recording: &Recording, entries: impl IntoIterator<Item = usize>) -> Self {
        self.or_lines(entries.into_iter().map(|entry| (recording.site(entry).line, entry)))
    }

    /// Adds the lines that define the constants which these entries read: `#define`s, and variables set to a number.
    pub fn or_constants_of(self, recording: &Recording, entries: impl IntoIterator<Item = usize>) -> Self {
        let defined_in = |entry| {
            recording.reads(entry).0.iter().filter_map(move |source| match *source {
                Source::Literal { line, value } if line != recording.site(entry).line && !is_of_pi(value) => {
                    Some((line, entry))
                }
                _ => None,
            })
        };
        let is_a_number = |&source: &usize| {
            recording.is_constant(source)
                && matches!(*recording.value(source), [number] if !is_of_pi(number) && (number != 0.0 || recording.depth(source) == 0))
        };
        self.or_lines(entries.into_iter().flat_map(|entry| {
            let variables = recording.sources(entry).into_iter().filter(is_a_number);
            let lines =
                variables.flat_map(move |source| defined_in(source).chain([(recording.site(source).line, source)]));
            defined_in(entry).chain(lines)
        }))
    }

    /// Adds another's lines, as far as there is room.
    pub fn or(self, other: Self) -> Self {
        self.or_lines(other.0)
    }

    fn or_lines(mut self, lines: impl IntoIterator<Item = (usize, usize)>) -> Self {
        for (line, entry) in lines {
            if self.0.len() == MAX_LINES {
                break;
            }
            // Line 0 holds GLSL's own declarations.
            if line > 0 && self.0.iter().all(|&(known, _)| known != line) {
                self.0.push((line, entry));
            }
        }
        self
    }

    /// Takes another's lines only if it has none.
    pub fn or_else(self, other: Self) -> Self {
        if self.0.is_empty() { other } else { self }
    }

    /// Leaves room for other lines.
    pub fn first(mut self, count: usize) -> Self {
        self.0.truncate(count);
        self
    }

    pub fn lines(&self) -> Vec<usize> {
        self.0.iter().map(|&(line, _)| line).collect()
    }

    /// The entry of the likeliest line.
    pub fn entry(&self) -> Option<usize> {
        self.0.first().map(|&(_, entry)| entry)
    }
}
