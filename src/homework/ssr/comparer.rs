//! Goes through a run, and holds each of its terms, marches and contributions against the expected one.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{Vec2, Vec3};

use super::blame::{Blame, Contribution};
use super::comparison::{Agreement, Comparison, Subject};
use super::run::{Call, Role, Run};
use crate::debugger::agrees;
use crate::glsl::SiteKind;
use crate::trace::{PixelTrace, Ray, format_number, format_vector};

/// Marches differ in their steps and their thickness, so two hits count as one within this share of the ray's length.
const HIT_TOLERANCE: f32 = 0.2;
/// A hit's tolerance is kept between these two distances.
const HIT_TOLERANCE_RANGE: [f32; 2] = [0.1, 0.3];

/// The arguments that the terms of one reflection should be given.
#[derive(Clone, Copy)]
struct Reflection {
    uv: Vec2,
    /// The direction that its light comes from.
    wi: Vec3,
}

struct Comparer<'a> {
    run: &'a Run,
    trace: &'a PixelTrace,
    spans: Vec<Range<usize>>,
    /// The function that applies the cosine. None if the caller does.
    cosine_in: Option<Role>,
    /// Each comparison, with the entry that puts it in order.
    found: Vec<(usize, Comparison)>,
}

impl Run {
    /// Gives the comparisons in the order of the run. Only the trace's rays have their contributions compared.
    pub fn compare(&self, trace: &PixelTrace) -> Vec<Comparison> {
        if self.len() == 0 {
            return Vec::new();
        }
        let cosine_in = [Role::Diffuse, Role::Light].into_iter().find(|&role| self.applies_cosine(role));
        let mut comparer = Comparer { run: self, trace, spans: self.ray_spans(), cosine_in, found: Vec::new() };
        comparer.direct_light();
        comparer.rays();
        let light_is_right = comparer.found.iter().all(|(_, it)| it.agreement < Agreement::Differs);
        self.calls
            .iter()
            .filter(|call| call.role() != Role::March)
            .for_each(|call| comparer.term(call, light_is_right));
        comparer.found.sort_by_key(|(time, _)| *time);
        comparer.found.into_iter().map(|(_, comparison)| comparison).collect()
    }

    /// Whether this function applies the cosine, by a vote of the calls that can tell. On a tie, the cosine is taken
    /// to be in `EvalDiffuse`, as is usual.
    fn applies_cosine(&self, role: Role) -> bool {
        let calls = self.calls.iter().filter(|call| call.role() == role);
        let fits = |call: &Call, cosine: f32| {
            agrees(call.yours().unwrap_or_default(), call.expected().unwrap_or_default() * cosine)
        };
        let votes: i32 =
            calls.map(|call| i32::from(fits(call, call.cosine.max(0.0))) - i32::from(fits(call, 1.0))).sum();
        votes > 0 || (votes == 0 && role == Role::Diffuse)
    }
}

fn agreement(is_right: bool) -> Agreement {
    if is_right { Agreement::Agrees } else { Agreement::Differs }
}

impl Comparer<'_> {
    /// `time` is the entry that puts the comparison in order. `numbers` are the student's, and then the expected ones.
    fn add(
        &mut self,
        subject: Subject,
        time: usize,
        blame: impl Into<Blame>,
        numbers: [&[f32]; 2],
        agreement: Agreement,
        mut reason: String,
    ) {
        let Blame { entry, right_until } = blame.into();
        if let Some(right) = right_until {
            let line = self.run.site(right).line;
            reason = format!(
                "{reason} {}",
                tr!("It is still right on line %{line}, so look at what happens after that.", line)
            );
        }
        let index = self.spans.iter().position(|span| span.contains(&time)).filter(|_| subject != Subject::Direct);
        let ray = index.map(|index| self.number_of(index));
        let [yours, expected] = numbers.map(Vec::from);
        let called_on = matches!(subject, Subject::Result(..)).then(|| self.run.site(time).line);
        self.found.push((time, Comparison { subject, ray, entry, called_on, yours, expected, agreement, reason }));
    }

    fn number_of(&self, ray: usize) -> u32 {
        self.run.number * self.trace.rays_per_run.max(1) + ray as u32
    }

    fn own_uv(&self) -> Vec2 {
        let downward = self.trace.pixel.centre() / self.trace.size.as_vec2();
        Vec2::new(downward.x, 1.0 - downward.y)
    }

    fn expected_direct(&self) -> Vec3 {
        self.run.expected_direct.min(Vec3::ONE)
    }

    /// The direct light and the mean of this run's rays, as they should be.
    fn expected_light(&self) -> Vec3 {
        let count = self.trace.rays_per_run.max(1);
        let rays = self.trace.rays.iter().filter(|ray| ray.number / count == self.run.number);
        self.expected_direct() + rays.filter_map(|ray| ray.expected).sum::<Vec3>() / count as f32
    }

    fn direct_light(&mut self) {
        let run = self.run;
        let yours = self.trace.direct();
        let expected = self.expected_direct();
        let is_right = agrees(yours, expected);
        // Without a loop, a ray's span is all of `main`.
        let is_looped = |span: &&Range<usize>| run.site(span.start).kind == SiteKind::Turn;
        let is_outside = |entry: &usize| !self.spans.iter().filter(is_looped).any(|span| span.contains(entry));
        let calls: Vec<_> = run.calls.iter().filter(|call| is_outside(&call.entry())).collect();
        let blame = run.blame_direct((0..run.len()).filter(is_outside), yours, expected);
        if !is_right {
            self.arguments(&calls, Reflection { uv: self.own_uv(), wi: run.to_sun }, None, true);
        }
        let reason = tr!(
            "ρ/π · cos θ · E · V, as the Pixel panel works it out. Yours is your colour when every ray misses, with its gamma undone."
        );
        self.add(Subject::Direct, blame.entry, blame, [yours.as_ref(), expected.as_ref()], agreement(is_right), reason);
    }

    fn rays(&mut self) {
        let (run, trace) = (self.run, self.trace);
        for (index, march) in run.marches().enumerate() {
            self.march(march);
            let ray = trace.rays.iter().find(|ray| ray.number == self.number_of(index));
            if let Some(ray) = ray.filter(|_| march.is_sample()) {
                self.contribution(march, self.spans[index].clone(), ray);
            }
        }
        let (cast, expected) = (self.spans.len() as f32, trace.rays_per_run.max(1) as f32);
        if cast < expected && !run.is_cut_short {
            let is_choice = |&entry: &usize| matches!(run.site(entry).kind, SiteKind::Jump | SiteKind::Branch);
            let entry = (0..run.len()).filter(|&entry| run.depth(entry) == 1).rfind(is_choice);
            // Skipping rays at random is a right way to save time.
            let agreement = if cast == 0.0 { Agreement::Suspect } else { Agreement::Differs };
            let reason =
                tr!("Every surface gets bounced light, and each of its rays counts, whatever the others have found.");
            let entry = entry.unwrap_or(run.len() - 1);
            self.add(Subject::RayCount, entry, entry, [&[cast], &[expected]], agreement, reason);
        }
    }

    fn march(&mut self, march: &Call) {
        let (run, inside) = (self.run, self.run.inside(march.entry()));
        if march.is_sample() && (march.cosine < -0.01 || march.cosine.is_nan()) {
            let reason = tr!("A ray must leave its surface, so cos θ with the normal must be at least 0.");
            let made = run.first_assignment_of(0..inside.start, march.direction).unwrap_or(march.entry());
            self.add(Subject::Cosine, inside.start, made, [&[march.cosine], &[0.0]], Agreement::Differs, reason);
        }
        let origin = self.trace.surface.as_ref().map_or(Vec3::ZERO, |surface| surface.position.as_vec3());
        let [min, max] = HIT_TOLERANCE_RANGE;
        let tolerance = march.expected().map_or(max, |hit| (HIT_TOLERANCE * hit.distance(origin)).max(min).min(max));
        let is_alike = match (march.yours(), march.expected()) {
            (Some(yours), Some(expected)) => yours.distance(expected) < tolerance,
            (yours, expected) => yours == expected,
        };
        let subject = Subject::Result(Role::March, run.site(march.entry()).name.clone());
        let hits = [march.yours(), march.expected()];
        let hits = hits.each_ref().map(|hit| hit.as_ref().map_or(&[][..], |hit| hit.as_ref()));
        let reason = tr!(
            "Where Bounce Lab's own march hits, along the same ray. A hit within %{tolerance} counts as the same. A right march differs on a few rays, but not on most.",
            tolerance = format_number(tolerance)
        );
        let agreement = if is_alike { Agreement::Agrees } else { Agreement::Suspect };
        self.add(subject, march.entry(), run.blame_march(march), hits, agreement, reason);
    }

    fn contribution(&mut self, march: &Call, span: Range<usize>, ray: &Ray) {
        let (run, Some((expected, surface))) = (self.run, ray.expected.zip(self.trace.surface.as_ref())) else {
            return;
        };
        let calls: Vec<_> = run.calls.iter().filter(|call| span.contains(&call.entry())).collect();
        if ray.differs_from_expected() && march.yours().is_some() {
            let here = Reflection { uv: self.own_uv(), wi: march.direction };
            let there = Reflection { uv: march.uv, wi: run.to_sun };
            self.arguments(&calls, there, Some(here), true);
            self.arguments(&calls, here, Some(there), false);
        }
        let reason = match march.yours() {
            None => tr!("A ray that misses brings no light."),
            Some(_) => tr!(
                "ρ/π · cos θ / pdf · Lᵢ = (%{albedo})/π · %{cosine} / %{pdf} · (%{light}), where Lᵢ is the direct light at your hit. Yours is what the ray adds to your colour, times the number of rays.",
                albedo = format_vector(surface.albedo),
                cosine = format_number(ray.cos_theta),
                pdf = ray.pdf_figure(),
                light = format_vector(ray.radiance)
            ),
        };
        let unclamped = ray.pdf.map_or(expected, |pdf| surface.albedo / PI * ray.cos_theta / pdf * ray.radiance);
        let reason = match expected != Vec3::ZERO && !agrees(unclamped, expected) {
            true => {
                format!("{reason} {}", tr!("A colour stops at 1, which hides part of this. A darker pixel shows more."))
            }
            false => reason,
        };
        let ray_count = self.trace.rays_per_run.max(1) as f32;
        let light =
            Contribution { yours: ray.contribution, expected, ray_count, expected_total: self.expected_light() };
        let blame = run.blame_contribution(march, span.clone(), &light);
        let agreement = agreement(!ray.differs_from_expected());
        self.add(
            Subject::Contribution,
            span.end - 1,
            blame,
            [ray.contribution.as_ref(), expected.as_ref()],
            agreement,
            reason,
        );
    }

    /// Looks among the calls for those that a reflection needs, and reports the one that asks about something else.
    /// A call that serves the `other` reflection of the same ray is left to that.
    fn arguments(&mut self, calls: &[&Call], expected: Reflection, other: Option<Reflection>, is_sunlit: bool) {
        let (size, has_cosine) = (self.trace.size.as_vec2(), self.cosine_in == Some(Role::Diffuse));
        let is_at = |call: &Call, it: Reflection| ((call.uv - it.uv) * size).length() < 1.5;
        let is_along = |call: &Call, it: Reflection| {
            call.role() == Role::Light || !has_cosine || call.direction.normalize().dot(it.wi.normalize()) > 0.999
        };
        let serves = |call: &Call, it| is_at(call, it) && is_along(call, it);
        for role in [Role::Diffuse].into_iter().chain(is_sunlit.then_some(Role::Light)) {
            let mut free: Vec<_> = calls.iter().filter(|call| call.role() == role).collect();
            if free.iter().any(|call| serves(call, expected)) {
                continue;
            }
            let taken = free.iter().position(|call| role == Role::Diffuse && other.is_some_and(|it| serves(call, it)));
            taken.inspect(|&index| _ = free.remove(index));
            let nearest =
                free.iter().find(|call| is_at(call, expected)).or(free.iter().find(|call| is_along(call, expected)));
            let Some(call) = nearest.or(free.first()) else { continue };
            // At the right point, the direction must be wrong. It is the first parameter, and the point is the third.
            let is_at_the_point = is_at(call, expected);
            let (place, numbers): (_, [&[f32]; 2]) = match is_at_the_point {
                true => (0, [call.direction.as_ref(), expected.wi.as_ref()]),
                false => (2, [call.uv.as_ref(), expected.uv.as_ref()]),
            };
            let reason = match is_at_the_point {
                true if is_sunlit => tr!("The light that this surface reflects comes from the sun."),
                true => tr!("The light that this surface reflects comes along the ray."),
                false if is_sunlit && other.is_some() => tr!("This term belongs to the point that the ray has hit."),
                false => tr!("This term belongs to the pixel itself."),
            };
            let parameter = self.run.arguments(call.entry()).take(place + 1).last();
            let name = |entry| self.run.site(entry).name.clone();
            let subject = Subject::Argument(name(call.entry()), parameter.map(name).unwrap_or_default());
            self.add(subject, call.entry() - 1, call.entry(), numbers, Agreement::Differs, reason);
        }
    }

    fn term(&mut self, call: &Call, light_is_right: bool) {
        let (yours, plain) = (call.yours().unwrap_or_default(), call.expected().unwrap_or_default());
        let (has_cosine, slanted) = (self.cosine_in == Some(call.role()), plain * call.cosine.max(0.0));
        let expected = if has_cosine { slanted } else { plain };
        let agreement = match agrees(yours, expected) || (call.cosine <= 0.0 && yours == Vec3::ZERO) {
            false if light_is_right => Agreement::Harmless,
            is_right => agreement(is_right),
        };
        let term = if call.role() == Role::Diffuse { "ρ/π" } else { "E · V" };
        let reason = match has_cosine {
            true => tr!(
                "%{term} · cos θ, with cos θ = %{cosine}. If you apply the cosine elsewhere, it is %{other}.",
                term,
                cosine = format_number(call.cosine.max(0.0)),
                other = format_vector(plain)
            ),
            false => tr!(
                "%{term}. If the cosine is applied here and nowhere else, it is %{other}.",
                term,
                other = format_vector(slanted)
            ),
        };
        let subject = Subject::Result(call.role(), self.run.site(call.entry()).name.clone());
        self.add(subject, call.entry(), call.entry() - 1, [yours.as_ref(), expected.as_ref()], agreement, reason);
    }
}
