//! Following a recorded value back to those that it was worked out from.

use std::collections::BTreeSet;

use glam::Vec3;

use super::recording::Recording;
use crate::glsl::{SiteKind, Source};

/// Whether two vectors are the same within 2%, which rounding and 16-bit textures stay under.
pub fn agrees(found: Vec3, expected: Vec3) -> bool {
    (found - expected).abs().cmple(0.02 * expected.abs().max(found.abs()) + 2e-4).all() && found.is_finite()
}

impl Recording {
    /// Whether an entry sets a vector to this value, or adds this value to a colour.
    pub fn holds(&self, entry: usize, value: Vec3) -> bool {
        let site = self.site(entry);
        let is_made_here = matches!(site.kind, SiteKind::Assignment | SiteKind::Return);
        // Too many variables start at zero for that value to point at any of them.
        let is_telling = value.abs().max_element() > 1e-3 || value.is_nan();
        let Some(now) = self.vector(entry).filter(|_| is_made_here && is_telling) else { return false };
        let is_the_value = |found: Vec3| agrees(found, value) || (found.is_nan() && value.is_nan());
        is_the_value(now)
            || (site.is_colour && self.vector_before(entry).is_some_and(|before| is_the_value(now - before)))
    }

    /// The value that an entry's variable had until then.
    fn vector_before(&self, entry: usize) -> Option<Vec3> {
        self.vector(self.last_write(self.site(entry).variable?, entry)?)
    }

    fn last_write(&self, variable: usize, before: usize) -> Option<usize> {
        let writes = self.writes(variable);
        writes[..writes.partition_point(|&write| write < before)].last().copied()
    }

    /// The entries that an entry's value was worked out from, in the order of time.
    pub fn sources(&self, entry: usize) -> Vec<usize> {
        match self.site(entry).kind {
            SiteKind::Result => {
                self.inside(entry).last().filter(|&last| self.site(last).kind == SiteKind::Return).into_iter().collect()
            }
            _ => {
                let (read, time) = self.reads(entry);
                self.resolve(read, time)
            }
        }
    }

    /// What an entry's expression reads, and the time at which it does. A parameter's expression is its argument.
    pub fn reads(&self, entry: usize) -> (&[Source], usize) {
        match (&self.site(entry).sources[..], self.callers(entry).next()) {
            (&[Source::Argument(place)], Some(result)) => self.reads_of_argument(result, place),
            (read, _) => (read, entry),
        }
    }

    fn reads_of_argument(&self, result: usize, place: usize) -> (&[Source], usize) {
        (self.site(result).arguments.get(place).map_or(&[], Vec::as_slice), self.inside(result).start)
    }

    /// The entries that one argument of the call with this result was worked out from.
    pub fn argument_sources(&self, result: usize, place: usize) -> Vec<usize> {
        let (read, time) = self.reads_of_argument(result, place);
        self.resolve(read, time)
    }

    fn resolve(&self, read: &[Source], time: usize) -> Vec<usize> {
        let entries = read.iter().filter_map(|source| match *source {
            Source::Variable(variable) => self.last_write(variable, time),
            Source::Call(site) => self.latest(site, time.checked_sub(1)?),
            _ => None,
        });
        entries.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The backward slice: these entries, and all that they were worked out from.
    pub fn slice(&self, entries: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let (mut slice, mut open) = (BTreeSet::new(), Vec::from_iter(entries));
        while let Some(entry) = open.pop() {
            if slice.insert(entry) {
                open.extend(self.sources(entry));
            }
        }
        slice
    }

    /// Those of these entries that were worked out from one of the host's inputs, by way of each other.
    pub fn dependents(&self, entries: impl IntoIterator<Item = usize>, input: &str) -> BTreeSet<usize> {
        let mut dependents = BTreeSet::new();
        for entry in entries {
            let reads_it = self.reads(entry).0.iter().any(|it| matches!(it, Source::Input(name) if name == input));
            if reads_it || self.sources(entry).iter().any(|source| dependents.contains(source)) {
                dependents.insert(entry);
            }
        }
        dependents
    }

    /// Whether an entry's value was worked out from numbers in the text alone.
    pub fn is_constant(&self, entry: usize) -> bool {
        let is_literal = |source: &Source| matches!(source, Source::Literal { .. });
        self.site(entry).kind != SiteKind::Result && self.reads(entry).0.iter().all(is_literal)
    }

    /// The way back from a wrong value, through wrong values, to one that was worked out from right ones alone. Among
    /// several wrong sources, it takes a colour before anything else, and then the earliest.
    pub fn follow_back(&self, wrong: usize, is_right: impl Fn(usize) -> bool) -> Vec<usize> {
        let wrong_source = |&entry: &usize| {
            let sources = self.sources(entry).into_iter().filter(|&source| !is_right(source));
            sources.min_by_key(|&source| !self.site(source).is_colour)
        };
        std::iter::successors(Some(wrong), wrong_source).collect()
    }
}
