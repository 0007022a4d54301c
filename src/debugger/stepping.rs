//! Moving through a recording, line by line.

use super::recording::Recording;
use crate::glsl::SiteKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stepping {
    Into,
    Over,
    /// Steps to the line that called the present function.
    Out,
    BackInto,
    BackOver,
}

impl Recording {
    /// The cursor stands after an entry, and stops when a line has been run. None at either end.
    pub fn step(&self, cursor: usize, stepping: Stepping) -> Option<usize> {
        let deepest = match stepping {
            Stepping::Into | Stepping::BackInto => u32::MAX,
            Stepping::Over | Stepping::BackOver => self.depth(cursor),
            Stepping::Out => self.depth(cursor).saturating_sub(1),
        };
        let is_one_stop = |earlier: usize, later: usize| {
            let place = |entry| (self.site(entry).line, self.depth(entry));
            place(earlier) == place(later) && self.site(earlier).kind != SiteKind::Turn
        };
        let next = |from: usize, deepest| (from + 1..self.len()).find(|&entry| self.depth(entry) <= deepest);
        if matches!(stepping, Stepping::BackInto | Stepping::BackOver) {
            return (0..cursor).rfind(|&entry| self.depth(entry) <= deepest && !is_one_stop(entry, cursor));
        }
        let mut stop = next(cursor, deepest)?;
        let deepest = if stepping == Stepping::Into { deepest } else { self.depth(stop) };
        while let Some(more) = next(stop, deepest).filter(|&more| is_one_stop(stop, more)) {
            stop = more;
        }
        Some(stop)
    }

    /// The next time that a line is run, starting again after the last.
    pub fn next_on_line(&self, line: usize, cursor: usize) -> Option<usize> {
        let entries = self.entries_where(|site| site.line == line);
        let next = *entries.iter().find(|&&entry| entry > cursor).or(entries.first())?;
        next.checked_sub(1).filter(|&before| self.depth(before) >= self.depth(next)).map_or(Some(next), |before| {
            self.step(before, Stepping::Over).filter(|&stop| self.site(stop).line == line).or(Some(next))
        })
    }
}
