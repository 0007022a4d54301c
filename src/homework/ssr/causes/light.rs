//! The lines at which light goes wrong: where it is spoilt, where a factor belongs that it lacks, or where it is lost.

use std::collections::BTreeSet;
use std::ops::Range;

use glam::Vec3;

use super::formula::{Factor, Formula};
use crate::debugger::Cause;
use crate::glsl::SiteKind;
use crate::homework::ssr::run::{Call, Run};

const ALBEDO: &str = "uGDiffuse";
const IRRADIANCE: &str = "uLightRadiance";

impl Formula<'_> {
    pub fn cause_of_direct(&self, theirs: Vec3) -> Cause {
        let (run, spans) = (self.run, self.run.looped_spans());
        let Some(output) = run.output() else { return Cause::default() };
        if let Some(&factor) = self.lacking_in_direct(theirs).as_deref().and_then(<[_]>::first) {
            return run.cause_of_lacking(factor, None);
        }
        let is_about_a_ray = |entry: usize| spans.iter().any(|span| span.contains(&entry));
        let lost = run.cause_of_loss((0..run.len()).filter(|&entry| !is_about_a_ray(entry)), output);
        // The bounce may be zero so far, but the direct light should not be.
        let is_black = |entry| run.vector(entry) == Some(Vec3::ZERO) && theirs == Vec3::ZERO && !run.is_constant(entry);
        let is_right = |entry| is_about_a_ray(entry) || (self.is_right(entry) && !is_black(entry));
        let spoilt = self.cause_of_spoiling(output, is_right);
        if theirs == Vec3::ZERO { lost.or_else(spoilt) } else { spoilt }
    }

    /// `span` holds the entries that are about a ray that has hit.
    pub fn cause_of_bounce(&self, span: &Range<usize>) -> Cause {
        let run = self.run;
        let Some(output) = run.output() else { return Cause::default() };
        let slice = run.slice([output]);
        let wrong_in_span = slice.range(span.clone()).rev().find(|&&it| run.site(it).is_colour && !self.is_right(it));
        let spoilt = |from| self.cause_of_spoiling(from, |entry| self.is_right(entry));
        let choices = (span.start..run.len()).rev().filter(|&it| run.site(it).kind == SiteKind::Jump);
        let choices =
            choices.filter(|&it| run.depth(it) <= run.depth(span.start)).flat_map(|it| [Some(it), run.guard(it)]);
        match (self.lacking_in_bounce(output).as_deref(), wrong_in_span) {
            // The rays that it cast are right, so it has left some out.
            (Some([]), _) => run.at(choices.flatten()).or_at(run, [span.start, output]),
            (Some(lacking @ [factor, ..]), _) => {
                // A stray factor may look like the lack of others, as ½ does of π and a uniform pdf.
                let is_fuller = |&&it: &&usize| self.lacking_in_bounce(it).is_some_and(|own| own.len() < lacking.len());
                let fuller = slice.range(span.start..).rev().filter(|&&it| run.site(it).is_colour).find(is_fuller);
                let readers =
                    slice.iter().copied().filter(|&it| fuller.is_some_and(|fuller| run.sources(it).contains(fuller)));
                run.at(readers).or(run.cause_of_lacking(*factor, Some(span)))
            }
            (None, Some(&wrong)) => spoilt(wrong),
            (None, None) => run.cause_of_loss(span.clone(), output).or_else(spoilt(output)),
        }
    }

    /// Follows a wrong value back to the first wrong colour, and on to what made that wrong.
    fn cause_of_spoiling(&self, wrong: usize, is_right: impl Fn(usize) -> bool) -> Cause {
        let run = self.run;
        let mut chain = run.follow_back(wrong, is_right);
        chain.reverse();
        let (root, place) = (chain[0], chain.iter().position(|&entry| run.site(entry).is_colour).unwrap_or(0));
        let shown = |&entry: &usize| run.outside_right_functions(entry);
        let (before, colour) = (run.at(chain[..place].iter().map(shown)).first(2), run.at([shown(&chain[place])]));
        // A number that the formula lacks may be a step on a right way to it. A wrong vector seldom is.
        let cause = if run.number(root).is_some() { colour.or(before) } else { before.or(colour) };
        let makers = run.makers_of_sources(root).filter(|&maker| run.site(maker).is_colour || run.is_constant(maker));
        let makers: Vec<_> = makers.filter(|maker| shown(maker) == *maker && run.depth(*maker) > 0).collect();
        let (returned, others): (Vec<_>, Vec<_>) =
            makers.iter().partition(|&&it| run.site(it).kind == SiteKind::Return);
        let returned: Vec<usize> = returned.into_iter().filter_map(|it| run.copies(it).last()).collect();
        // A helper that spoils a colour of its own accord has been changed.
        let in_changed_helper = Some(root).filter(|&root| run.is_in_helper(root) && run.site(root).is_colour);
        run.at(in_changed_helper)
            .or(cause)
            .or_constants_of(run, [root].into_iter().filter(|root| shown(root) == *root))
            .or_at(run, returned.iter().flat_map(|&it| [Some(it), run.guard(it)]).flatten())
            .or_at(run, chain[place..].iter().map(shown).take(2))
            .or_at(run, others.into_iter().rev())
    }
}

impl Run {
    /// The lines at which a factor would belong. `span` is a ray's, or None for the direct light.
    pub fn cause_of_lacking(&self, factor: Factor, span: Option<&Range<usize>>) -> Cause {
        let slice = self.slice(self.output());
        let [albedo, sunlight] = [ALBEDO, IRRADIANCE].map(|input| self.dependents(slice.iter().copied(), input));
        // The bounce is held to the same terms as their direct light, so what it alone lacks belongs outside them.
        let shown =
            |entry| if span.is_some() { self.outside_right_functions(entry) } else { self.outside_helpers(entry) };
        let lines = |entries: &BTreeSet<usize>| {
            self.at(entries.range(span.cloned().unwrap_or(0..self.len())).map(|&it| shown(it)))
        };
        let hit = span.and_then(|span| self.marches().map(Call::entry).find(|march| span.contains(march)));
        let mut both = &albedo & &sunlight;
        both.retain(|&entry| Some(entry) > hit && self.vector(entry).is_some());
        let returned = |entries: &BTreeSet<usize>| {
            let is_returned = |&&it: &&usize| self.site(it).kind == SiteKind::Return && shown(it) == it;
            let returned = entries.iter().find(is_returned).filter(|_| span.is_none());
            self.at(returned.and_then(|&it| self.copies(it).last()))
        };
        match factor {
            Factor::Pi => returned(&albedo).or(lines(&albedo)),
            Factor::Cosine if span.is_none() => returned(&albedo).or(lines(&albedo).first(2)).or(lines(&both)),
            Factor::Visibility => returned(&sunlight).or(lines(&sunlight)),
            Factor::Albedo | Factor::Cosine | Factor::Irradiance | Factor::Pdf => {
                lines(&both).first(2).or(lines(&albedo))
            }
            Factor::Average => {
                let last_ray = self.ray_spans().last().map_or(0, |span| span.end);
                let is_summed = |&&it: &&usize| self.site(it).kind == SiteKind::Assignment;
                let sums =
                    sunlight.range(last_ray..).filter(is_summed).filter(|&&it| self.reads_the_rays(it, last_ray));
                let in_loop = sunlight.range(..last_ray).rev().find(is_summed);
                self.at(sums.copied()).first(2).or_at(self, in_loop.copied()).or_at(self, self.output())
            }
        }
    }

    /// The last lines of the loop over the rays that change their light.
    pub fn cause_of_average_in_loop(&self) -> Cause {
        let last_ray = self.ray_spans().pop().unwrap_or(0..0);
        let sunlight = self.dependents(self.slice(self.output()), IRRADIANCE);
        let assigned = sunlight.range(..last_ray.end).rev().filter(|&&it| self.site(it).kind == SiteKind::Assignment);
        self.at(assigned.map(|&it| self.outside_right_functions(it)))
    }

    /// Whether an entry was worked out from anything in the loop that casts the rays, which ends at `end`.
    fn reads_the_rays(&self, entry: usize, end: usize) -> bool {
        self.slice([entry]).range(..end).next_back().is_some_and(|&source| self.is_in_loop(source))
    }

    /// Among these entries, the last light that never reaches the output, after whatever takes its variable from it.
    fn cause_of_loss(&self, entries: impl IntoIterator<Item = usize>, output: usize) -> Cause {
        let slice = self.slice([output]);
        let is_lost =
            |it: &usize| !slice.contains(it) && self.vector(*it).is_some_and(|light| light.max_element() > 0.0);
        let Some(lost) = self.dependents(entries, IRRADIANCE).into_iter().rfind(is_lost) else {
            return Cause::default();
        };
        let writes = self.site(lost).variable.map_or(&[][..], |variable| self.writes(variable));
        let overwritten = writes.iter().copied().find(|&write| write > lost);
        let test = (lost..output).find(|&it| self.site(it).name == "if" && self.depth(it) <= self.depth(lost));
        self.at(overwritten).or_at(self, [lost]).or_at(self, test).or_at(self, [output])
    }
}
