//! The lines that give a ray its origin, its direction and its random numbers.

use glam::{Mat3, Vec3};

use crate::debugger::Cause;
use crate::glsl::SiteKind;
use crate::homework::ssr::run::{Call, Run};

/// The places of a march's arguments.
const ORIGIN: usize = 0;
const DIRECTION: usize = 1;

impl Run {
    pub fn cause_of_origin(&self, march: &Call) -> Cause {
        self.cause_of_argument(march, ORIGIN).or(self.makers_of_argument(march, ORIGIN))
    }

    pub fn cause_of_direction(&self, march: &Call) -> Cause {
        self.cause_of_argument(march, DIRECTION).or(self.makers_of_argument(march, DIRECTION))
    }

    /// The last choices that `main` made, in a run that casts no ray.
    pub fn cause_of_no_ray(&self) -> Cause {
        let is_choice = |&entry: &usize| matches!(self.site(entry).kind, SiteKind::Jump | SiteKind::Branch);
        self.at((0..self.len()).rev().filter(|&entry| self.depth(entry) == 1).filter(is_choice))
            .or_at(self, self.output())
    }

    /// Each direction may be a right one, while together they leave parts of the hemisphere out.
    pub fn cause_of_unevenness(&self, march: &Call) -> Cause {
        let slice = self.slice(self.argument_sources(march.entry(), DIRECTION));
        let sampled = self.sampler_of(march).map_or(0..0, |result| self.inside(result));
        let is_made_here = |&it: &usize| matches!(self.site(it).kind, SiteKind::Assignment | SiteKind::Return);
        let in_sampler = slice.range(sampled).rev().copied().filter(is_made_here);
        let in_sampler =
            in_sampler.filter(|&it| !self.callers(it).any(|call| self.site(call).name.starts_with("Rand")));
        let wrong = self.cause_of_argument(march, DIRECTION);
        wrong.or_else(self.at(in_sampler).first(2).or(self.cause_of_seed(march)))
    }

    /// The lines that set the numbers which a direction is drawn from, the latest first.
    pub fn cause_of_seed(&self, march: &Call) -> Cause {
        let is_handed_back = |entry: usize| self.sources(entry).iter().any(|&it| self.depth(it) > self.depth(entry));
        let sets_a_number = |&it: &usize| {
            let is_own = self.site(it).kind == SiteKind::Assignment && self.depth(it) <= self.depth(march.entry());
            is_own && self.number(it).is_some() && !is_handed_back(it)
        };
        let slice = self.slice(self.argument_sources(march.entry(), DIRECTION));
        let numbers = self.at(slice.into_iter().rev().filter(sets_a_number)).first(2);
        // A seed that nothing has set is zero, as an `out` parameter is when its function starts.
        let sampler = self.sampler_of(march);
        let unseeded = sampler.filter(|&sampler| self.argument_sources(sampler, 0).is_empty());
        let header = unseeded.and_then(|sampler| self.callers(sampler).next()).map(|call| self.inside(call).start);
        self.at(header).or(numbers).or_at(self, sampler).or_else(self.makers_of_argument(march, DIRECTION))
    }

    fn makers_of_argument(&self, march: &Call, place: usize) -> Cause {
        let makers = self.argument_sources(march.entry(), place).into_iter().rev();
        self.at(makers.map(|maker| self.outside_helpers(maker))).first(2).or_at(self, [march.entry()])
    }

    /// Has no lines if the argument is made of right values alone.
    fn cause_of_argument(&self, march: &Call, place: usize) -> Cause {
        let sample = self.sampler_of(march).and_then(|result| self.vector(result));
        let is_right = |entry| self.is_right_for_sampling(entry, sample);
        let sources = self.argument_sources(march.entry(), place);
        let Some(wrong) = sources.into_iter().find(|&source| !is_right(source)) else { return Cause::default() };
        let chain = self.follow_back(wrong, is_right);
        self.at(chain.into_iter().rev().map(|entry| self.outside_helpers(entry)))
    }

    /// The result of the sampler's call that a march's direction comes from.
    fn sampler_of(&self, march: &Call) -> Option<usize> {
        let is_sampler = |&it: &usize| {
            let site = self.site(it);
            site.kind == SiteKind::Result && site.name.to_lowercase().contains("sample") && self.vector(it).is_some()
        };
        self.slice(self.argument_sources(march.entry(), DIRECTION)).into_iter().find(is_sampler)
    }

    /// `sample` is the sampler's direction, around +Z.
    fn is_right_for_sampling(&self, entry: usize, sample: Option<Vec3>) -> bool {
        let (normal, position) = (self.surface.normal, self.surface.position);
        let is_near = |a: Vec3, b: Vec3| a.abs_diff_eq(b, 0.01);
        if let Ok(numbers) = <[f64; 9]>::try_from(self.value(entry)) {
            let basis = Mat3::from_cols_array(&numbers.map(|number| number as f32));
            return is_near(basis.z_axis, normal) && (basis.transpose() * basis).abs_diff_eq(Mat3::IDENTITY, 0.01);
        }
        let Some(vector) = self.vector(entry).filter(|_| !self.is_constant(entry)) else { return true };
        let known = [normal, position, self.camera, self.to_sun, (self.camera - position).normalize()];
        let has_height =
            |height: f32| (vector.length() - 1.0).abs() < 0.01 && (vector.dot(normal) - height).abs() < 0.01;
        known.into_iter().chain(sample).any(|it| is_near(vector, it))
            || has_height(0.0)
            || sample.is_some_and(|sample| has_height(sample.z))
    }
}
