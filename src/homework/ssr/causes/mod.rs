//! From a wrong value in a recorded run to the lines that may have caused it. The debugger and the grader both ask here.

mod arguments;
mod formula;
mod light;
mod march;
mod rays;

pub use arguments::WrongArgument;
pub use formula::{Factor, Formula};
pub use march::MarchPart;

use super::run::{Call, Role, Run};
use crate::debugger::{Cause, agrees};
use crate::glsl::SiteKind;

/// How the names start of the functions that the homework supplies. A student seldom changes one.
const HELPERS: [&str; 8] =
    ["Rand", "InitRand", "SampleHemisphere", "LocalBasis", "Project", "GetDepth", "GetScreenCoordinate", "GetGBuffer"];

impl Call {
    /// Whether a term returned what is right for its arguments, with the cosine or without.
    fn is_right_term(&self) -> bool {
        let (yours, plain) = (self.yours().unwrap_or_default(), self.expected().unwrap_or_default());
        self.role() != Role::March && (agrees(yours, plain) || agrees(yours, plain * self.cosine.max(0.0)))
    }
}

impl Run {
    fn is_helper(&self, result: usize) -> bool {
        HELPERS.iter().any(|name| self.site(result).name.starts_with(name))
    }

    fn is_in_helper(&self, entry: usize) -> bool {
        self.callers(entry).any(|result| self.is_helper(result))
    }

    fn is_right_term(&self, result: usize) -> bool {
        let found = self.calls.binary_search_by_key(&result, Call::entry);
        found.is_ok_and(|index| self.calls[index].is_right_term())
    }

    /// The entry to show in place of one that is an argument, or lies in a call that is trusted: the call's result.
    fn outside(&self, entry: usize, is_trusted: impl Fn(usize) -> bool) -> usize {
        let own_call = || self.callers(entry).next().filter(|_| self.site(entry).kind == SiteKind::Parameter);
        self.callers(entry).filter(|&result| is_trusted(result)).last().or_else(own_call).unwrap_or(entry)
    }

    fn outside_helpers(&self, entry: usize) -> usize {
        self.outside(entry, |result| self.is_helper(result))
    }

    fn outside_right_functions(&self, entry: usize) -> usize {
        self.outside(entry, |result| self.is_helper(result) || self.is_right_term(result))
    }

    /// The entries that made an entry's sources. A call stands for its function's `return`.
    fn makers_of_sources(&self, entry: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.sources(entry).into_iter().map(|source| match self.site(source).kind {
            SiteKind::Result => self.sources(source).pop().unwrap_or(source),
            _ => source,
        })
    }

    /// Whether an entry only hands on one variable's value.
    fn is_copy(&self, entry: usize) -> bool {
        matches!(self.sources(entry)[..], [only] if self.site(entry).sources.len() == 1 && self.site(only).is_variable() && self.value(only) == self.value(entry))
    }

    /// An entry, and those that its value was copied from, back to the one that worked it out.
    fn copies(&self, entry: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(entry), |&entry| self.sources(entry).pop().filter(|_| self.is_copy(entry)))
    }

    /// The test of the `if` that an entry lies in.
    fn guard(&self, entry: usize) -> Option<usize> {
        self.latest(self.site(entry).guard?, entry)
    }

    fn is_in_loop(&self, entry: usize) -> bool {
        self.scopes(self.site_number(entry)).any(|scope| self.sites[scope].kind == SiteKind::Turn)
    }

    fn at(&self, entries: impl IntoIterator<Item = usize>) -> Cause {
        Cause::default().or_at(self, entries)
    }

    /// The lines that made the first value that is not a number, and that value's sources.
    pub fn cause_of_nan(&self) -> Cause {
        let Some((first, maker)) = self.first_nan() else { return self.at(self.output()) };
        let sources = self.makers_of_sources(first).rev().map(|source| self.outside_helpers(source));
        self.at([self.outside_helpers(maker), maker]).or_at(self, sources)
    }

    /// The last entry that sets the pixel's colour, or else the last of all.
    fn output(&self) -> Option<usize> {
        let is_output = |&entry: &usize| self.site(entry).kind == SiteKind::Assignment && self.value(entry).len() == 4;
        (0..self.len()).rfind(is_output).or(self.len().checked_sub(1))
    }
}
