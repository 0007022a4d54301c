//! Moving through a recording: by lines, and by rays and their steps.

use std::ops::Range;

use super::{Recording, SiteKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stepping {
    Into,
    Over,
    /// To the line that called the present function.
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

    /// For each march, the entries that are about its ray: the turn of the loop that casts it, or else the call.
    pub fn ray_spans(&self) -> Vec<Range<usize>> {
        let mut spans: Vec<Range<usize>> = Vec::new();
        let mut earlier_march = 0;
        for march in self.marches() {
            let (scope, depth) = (self.site(march.entry).scope, self.depth(march.entry));
            let is_within = |entry| {
                self.depth(entry) > depth
                    || (self.depth(entry) == depth && self.scopes(self.site_number(entry)).any(|it| Some(it) == scope))
            };
            let mut start = scope.and_then(|scope| self.latest(scope, march.entry)).unwrap_or(0);
            if let Some(earlier) = spans.last_mut() {
                // Two marches of one turn divide it between them.
                start = if start > earlier_march { start } else { self.inside(march.entry).start };
                earlier.end = earlier.end.min(start);
            }
            spans.push(start..(march.entry..self.len()).find(|&entry| !is_within(entry)).unwrap_or(self.len()));
            earlier_march = march.entry;
        }
        spans
    }

    /// The entries of each of a march's steps. A step starts with the turn of the loop that makes its read.
    pub fn step_spans(&self, ray: usize) -> Vec<Range<usize>> {
        let Some(march) = self.marches().nth(ray).map(|march| self.inside(march.entry)) else { return Vec::new() };
        let reads = self.reads.iter().filter(|&&read| march.start < read && read <= march.end);
        let starts = reads.scan(march.start, |earlier, &read| {
            let turn = (std::mem::replace(earlier, read)..read).rfind(|&entry| self.site(entry).kind == SiteKind::Turn);
            Some(turn.unwrap_or(read))
        });
        let bounds: Vec<_> = starts.chain([march.end]).collect();
        bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// The ray of this run that an entry is about, if any, and its step if the march has started.
    pub fn ray_and_step(&self, entry: usize) -> Option<(usize, Option<usize>)> {
        let ray = self.ray_spans().iter().position(|span| span.contains(&entry))?;
        Some((ray, self.step_spans(ray).iter().rposition(|span| span.start <= entry)))
    }

    /// The entry at which a step's variables have all been set.
    pub fn end_of_step(&self, ray: usize, step: usize) -> Option<usize> {
        let spans = self.step_spans(ray);
        let span = spans.get(step).or(spans.last())?.clone();
        // The loop's own line already counts the next turn.
        let last = span.clone().rfind(|&entry| self.site(entry).line != self.site(span.start).line);
        last.or(span.end.checked_sub(1))
    }
}
